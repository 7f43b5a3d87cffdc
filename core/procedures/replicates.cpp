#include "procedures/replicates.hpp"

#include <algorithm>

#include "base/ranking.hpp"

namespace restrata {
namespace {

/// One finite number from each replicate that has it, in rising order.
template <class Read>
Numbers collect(const std::vector<Numbers>& replicates, Read read) {
    Numbers values;
    for (const Numbers& replicate : replicates) {
        if (replicate.empty()) continue;
        if (const double value = read(replicate); std::isfinite(value)) values.push_back(value);
    }
    std::ranges::sort(values);
    return values;
}

double mean(const Numbers& values) { return values.empty() ? missing : as_vector(values).mean(); }

/// The mean of one position over the replicates, with its spread.
Estimate spread(const std::vector<Numbers>& replicates, size_t position) {
    const Numbers values = collect(replicates, [&](const Numbers& replicate) { return replicate[position]; });
    const auto finished = std::ranges::count(replicates, false, &Numbers::empty);
    Estimate estimate{.value = mean(values)};
    if (values.size() < 2 || 10 * values.size() < 9 * static_cast<size_t>(finished)) return estimate;
    estimate.lower = quantile(values, 0.025);
    estimate.upper = quantile(values, 0.975);
    const double squares = (as_vector(values).array() - estimate.value).square().sum();
    estimate.se = std::sqrt(squares / static_cast<double>(values.size() - 1));
    return estimate;
}

Estimate shifted(const Estimate& resampled, double corrected, double apparent) {
    const double shift = corrected - resampled.value;
    return {corrected, resampled.lower + shift, resampled.upper + shift, resampled.se, apparent};
}

}  // namespace

Estimates percentile_estimates(const Measurements& observed, const std::vector<Numbers>& replicates) {
    Estimates estimates;
    for (size_t i = 0; i < observed.names.size(); ++i) {
        Estimate estimate = std::isfinite(observed.values[i]) ? spread(replicates, i) : Estimate{};
        estimate.value = observed.values[i];
        estimates[observed.names[i]] = estimate;
    }
    return estimates;
}

Estimates corrected_estimates(const Measurements& apparent, const std::vector<Numbers>& replicates) {
    Estimates estimates;
    const size_t count = apparent.names.size();
    for (size_t i = 0; i < count; ++i) {
        const double optimism =
            mean(collect(replicates, [&](const Numbers& values) { return values[i] - values[count + i]; }));
        // Fitting pins some measures, such as the calibration slope, in the resample itself. Their
        // uncertainty shows only in the cohort.
        const Estimate in_resample = spread(replicates, i);
        const Estimate in_cohort = spread(replicates, count + i);
        estimates[apparent.names[i]] = shifted(in_cohort.se > 2 * in_resample.se ? in_cohort : in_resample,
                                               apparent.values[i] - optimism, apparent.values[i]);
        Estimate& corrected = estimates[apparent.names[i]];
        for (double* part : {&corrected.value, &corrected.lower, &corrected.upper})
            *part = std::clamp(*part, -apparent.bounds[i], apparent.bounds[i]);
    }
    return estimates;
}

Estimates cross_validated_estimates(const Texts& names, const std::vector<Numbers>& validations,
                                    const std::vector<Numbers>& replicates, size_t earlier_sets) {
    Estimates estimates;
    for (size_t i = 0; i < names.size(); ++i) {
        estimates[names[i]] = {.value = spread(validations, i).value,
                               .se = spread(replicates, earlier_sets * names.size() + i).se};
    }
    return estimates;
}

Estimate uncorrected(const Estimate& corrected) {
    const double shift = corrected.apparent - corrected.value;
    return {corrected.apparent, corrected.lower + shift, corrected.upper + shift, corrected.se};
}

Estimates trailing_means(const Texts& names, const std::vector<Numbers>& replicates) {
    const auto finished = std::ranges::find(replicates, false, &Numbers::empty);
    Estimates estimates;
    for (size_t i = 0; i < names.size(); ++i) {
        estimates[names[i]] = finished == replicates.end()
                                  ? Estimate{}
                                  : spread(replicates, finished->size() - names.size() + i);
    }
    return estimates;
}

}  // namespace restrata

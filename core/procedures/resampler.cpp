#include "procedures/resampler.hpp"

#include <numeric>

#include "base/wording.hpp"

namespace restrata {

Vector bootstrap_counts(Index size, Random& random) {
    Eigen::VectorXi counts = Eigen::VectorXi::Zero(size);
    Random stream = random;  // A local copy stays in registers.
    for (Index draw = 0; draw < size; ++draw) ++counts[stream.below(size)];
    random = stream;
    return counts.cast<double>();
}

std::vector<Indices> draw_folds(const Outcome& outcome, Random& random) {
    Indices rows(outcome.size());
    std::iota(rows.begin(), rows.end(), 0);
    random.shuffle(std::span(rows));
    std::ranges::stable_partition(rows, [&](Index row) { return outcome.is_case(row); });
    std::vector<Indices> folds(fold_count);
    for (size_t place = 0; place < rows.size(); ++place) folds[place % fold_count].push_back(rows[place]);
    return folds;
}

Indices repeated_rows(const Vector& counts) {
    Indices rows;
    for (Index row = 0; row < counts.size(); ++row)
        rows.insert(rows.end(), static_cast<size_t>(counts[row]), row);
    return rows;
}

Measurements mean_measurements(const std::vector<Measurements>& sets) {
    Vector total = Vector::Zero(std::ssize(sets.front().values));
    for (const Measurements& set : sets) total += as_vector(set.values);
    return {sets.front().names, as_numbers(total / static_cast<double>(sets.size())), sets.front().bounds};
}

Warning failure_warning(int failed, int resamples) {
    return {"failed_resamples", text("{} of {} resamples were left out, because no model could be fitted or "
                                     "recalibrated in them, as happens with very few events.",
                                     whole(failed), whole(resamples))};
}

}  // namespace restrata

#pragma once

#include <map>

#include "base/estimate.hpp"
#include "base/text.hpp"

namespace restrata {

/// Named numbers. Every replicate of an analysis gives the same names in the same order.
struct Measurements {
    Texts names;
    Numbers values;
    /// How far from 0 each can lie, which a correction or its limits must not pass.
    Numbers bounds;

    void add(std::string name, double value, double bound = infinity) {
        bounds.push_back(bound);
        names.push_back(std::move(name));
        values.push_back(value);
    }
};

using Estimates = std::map<std::string, Estimate>;

/// Each value with the percentile limits and standard deviation of its replicates, which are the
/// same position in each of `replicates`. Empty replicates failed, and are passed over. A value that is
/// undefined in over a tenth of the others gets no interval.
Estimates percentile_estimates(const Measurements& observed, const std::vector<Numbers>& replicates);

/// For replicates that hold each value in the resample, then each value in the whole cohort. Their
/// mean difference is the optimism, which is subtracted. The interval is the resamples' percentile
/// interval, shifted to lie around the corrected value as it lies around their mean.
Estimates corrected_estimates(const Measurements& apparent, const std::vector<Numbers>& replicates);

/// Each value is its mean over `validations`. Its standard error is its spread in `replicates`, which hold
/// this many other sets of the values first.
Estimates cross_validated_estimates(const Texts& names, const std::vector<Numbers>& validations,
                                    const std::vector<Numbers>& replicates, size_t earlier_sets);

/// The apparent value, with the interval shifted back to it.
Estimate uncorrected(const Estimate& corrected);

/// The mean over replicates of each of their last `names.size()` values, with percentile limits.
Estimates trailing_means(const Texts& names, const std::vector<Numbers>& replicates);

}  // namespace restrata

// K-adaptive partitioning for survival data (Eo, Kang, Hong and Cho 2013), by an exact search.
#pragma once

#include <optional>

#include "estimators/follow_up.hpp"

namespace restrata {

/// The quantiles that are searched where a search is repeated many times.
inline constexpr Index repeated_search_candidates = 100;

struct CutOptions {
    Index groups = 4;
    /// With more distinct scores than this, only this many quantiles are candidates.
    Index candidates = std::numeric_limits<Index>::max();
    /// Each group holds more than this share of the people, rounded down.
    double smallest_share = 0.05;
};

struct Partition {
    /// Each is the highest score of the group below it.
    Numbers cuts;
    /// The smallest log-rank χ² between neighbouring groups.
    double worst_chi_squared = missing;
    /// If not every distinct score was a candidate, how many quantiles were.
    Index quantiles = 0;
};

/// The cuts that part the least separated neighbouring groups best; of equally good ones, the lowest.
/// Nothing if ties in the score leave no groups that are large enough.
std::optional<Partition> best_partition(const FollowUp& follow_up, const VectorView& score,
                                        const CutOptions& options);

/// Whether `best_partition` would reach this χ², which is much quicker to tell.
bool partition_reaches(const FollowUp& follow_up, const VectorView& score, const CutOptions& options,
                       double chi_squared);

/// Cuts at equal shares of the people, each a score that occurs. Ties can leave fewer.
Numbers quantile_cuts(const VectorView& score, const VectorView& counts, Index groups);

}  // namespace restrata

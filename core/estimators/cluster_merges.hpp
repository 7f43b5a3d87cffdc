#pragma once

#include "estimators/cluster_space.hpp"

namespace restrata {

/// Of two clusters, by their positions. The earlier is kept.
struct Merge {
    Index kept = 0;
    Index absorbed = 0;
    double distance = infinity;
};

/// TwoStep's second step: merges the closest pair until one cluster is left, which is the first.
/// Distances are compared in single precision, so that ties go to the first pair, not to rounding.
std::vector<Merge> agglomerate(const ClusterSpace& space, ClusterSummaries& clusters);

}  // namespace restrata

#pragma once

#include "estimators/cluster_space.hpp"

namespace restrata {

/// TwoStep's first step: one pass through a cluster-feature tree (Zhang et al. 1996) of SPSS's size, which
/// condenses any number of rows into at most 512 sub-clusters. Whenever the tree is full, sub-clusters under
/// `noise_share` of the largest are set aside, and those that never fit again are left out.
ClusterSummaries condense(const ClusterSpace& space, const Vector& counts, double noise_share);

}  // namespace restrata

#pragma once

#include "estimators/cluster_space.hpp"

namespace restrata {

struct TwoStepOptions {
    Index fewest_clusters = 1;
    Index most_clusters = 15;
    /// Up to this many distinct rows are merged directly, in quadratic time. More go through the tree first.
    Index most_direct_rows = 512;
    /// As in SPSS, outliers are looked for only where the tree is needed. 0 for never.
    double noise_share = 0.25;
};

struct TwoStepFit {
    /// For each row, its cluster or `outlier`. Clusters are numbered from 0, the largest first.
    Indices labels;
    Numbers bic;              ///< For one cluster, two, and so on.
    Numbers merge_distances;  ///< Of the merge that turns two clusters into one, three into two, and so on.
};

/// SPSS's TwoStep cluster analysis, with the log-likelihood distance and its BIC rule for the number of
/// clusters. The order of the rows does not matter.
TwoStepFit two_step(const MixedRows& rows, const TwoStepOptions& options = {});

/// The same partition, numbered from 0 by falling size. Outliers stay outliers.
Indices numbered_by_size(Indices labels, const Vector& counts);

}  // namespace restrata

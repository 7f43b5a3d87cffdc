// Labels run from 0 without gaps. Outliers play no part in importance or silhouette.
#pragma once

#include "estimators/cluster_space.hpp"

namespace restrata {

/// SPSS's predictor importance: for each column, ln p of its difference between clusters (Pearson's
/// chi-squared, or the F test), as a share of the least. Missing with fewer than two clusters.
Vector cluster_importance(const MixedRows& rows, const Indices& labels);

/// SPSS's average silhouette, which measures to each cluster's centre. It is higher than Rousseeuw's,
/// which measures to each member. Missing with fewer than two clusters.
double centre_silhouette(const MixedRows& rows, const Indices& labels);

/// Agreement of two partitions of the same rows beyond chance (Hubert and Arabie 1985): 1 if they are the
/// same, and about 0 if unrelated. Outliers count as one more cluster. Missing for under two rows.
double adjusted_rand_index(const Indices& first, const Indices& second);

}  // namespace restrata

// The log-likelihood distance of TwoStep clustering (Chiu et al. 2001), as SPSS computes it.
#pragma once

#include "base/numbers.hpp"

namespace restrata {

/// Rows of numbers and categories, without gaps.
struct MixedRows {
    Matrix values;
    /// For each column, 0 if it holds numbers; otherwise its values are positions among this many levels.
    Indices level_counts;
    Vector counts;  ///< How many people each row stands for: 1, 2, 3 and so on.

    bool varies(Index column) const { return values.col(column).minCoeff() < values.col(column).maxCoeff(); }
    MixedRows with_columns(const Indices& columns) const;
};

/// The label of a row that belongs to no cluster.
inline constexpr Index outlier = -1;

/// All that the distance needs to know of a cluster.
struct ClusterSummary {
    /// The people; for each number, the sum of its z-scores and of their squares; the people at each level.
    Vector sums;
    double log_likelihood = 0;

    double people() const { return sums[0]; }
};

using ClusterSummaries = std::vector<ClusterSummary>;

/// Summarises rows and measures between the summaries. Constant columns and unused levels play no part.
/// The rows must outlive it.
class ClusterSpace {
public:
    explicit ClusterSpace(const MixedRows& rows);

    /// Makes `summary` that of this many people with a row's values, reusing its memory.
    void summarise(Index row, double people, ClusterSummary& summary) const;
    /// A summary for each label from 0 up, every one of which must occur.
    ClusterSummaries summarise(const Indices& labels) const;
    void merge(ClusterSummary& into, const ClusterSummary& other) const;

    /// The log likelihood that merging would lose.
    double distance(const ClusterSummary& first, const ClusterSummary& second) const {
        return first.log_likelihood + second.log_likelihood - merged_log_likelihood(first, second);
    }

    struct Nearest {
        Index position = 0;
        double distance = infinity;
    };

    /// The first of the closest candidates, passing over `summary` itself if it is among them.
    Nearest nearest(const ClusterSummary& summary, const ClusterSummaries& candidates) const;

    /// Where the levels begin among a summary's sums.
    Index first_level() const { return 1 + 2 * std::ssize(numbers_); }
    /// What each further cluster adds to the BIC.
    double cluster_penalty() const { return cluster_penalty_; }
    /// The distance from which a person is better explained by uniform noise than by a cluster.
    double outlier_distance() const { return outlier_distance_; }

private:
    struct Number {
        Index column;
        double mean;
        double inverse_sd;
    };

    struct Category {
        Index column;
        Indices slots;  ///< For each level, its place in a summary's sums.
    };

    double merged_log_likelihood(const ClusterSummary& first, const ClusterSummary& second) const;

    const MixedRows& rows_;
    std::vector<Number> numbers_;
    std::vector<Category> categories_;
    Index width_ = 1;
    Numbers n_log_n_;  ///< For every count that can occur, so that a distance takes one logarithm.
    double cluster_penalty_ = 0;
    double outlier_distance_ = 0;
};

}  // namespace restrata

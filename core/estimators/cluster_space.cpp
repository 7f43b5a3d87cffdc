#include "estimators/cluster_space.hpp"

#include <algorithm>

namespace restrata {

MixedRows MixedRows::with_columns(const Indices& columns) const {
    MixedRows chosen{values(Eigen::placeholders::all, columns), {}, counts};
    for (const Index column : columns) chosen.level_counts.push_back(level_counts[column]);
    return chosen;
}

ClusterSpace::ClusterSpace(const MixedRows& rows) : rows_(rows) {
    const double people = rows.counts.sum();
    for (Index column = 0; column < rows.values.cols(); ++column) {
        if (rows.level_counts[column] > 0 || !rows.varies(column)) continue;
        const auto values = rows.values.col(column);
        const double mean = values.dot(rows.counts) / people;
        const double sd =
            std::sqrt((values.array() - mean).square().matrix().dot(rows.counts) / (people - 1));
        numbers_.push_back({column, mean, 1 / sd});
        outlier_distance_ += std::log((values.maxCoeff() - values.minCoeff()) / sd);
        width_ += 2;
    }
    for (Index column = 0; column < rows.values.cols(); ++column) {
        if (rows.level_counts[column] == 0 || !rows.varies(column)) continue;
        const Index first_slot = width_;
        Indices slots(rows.level_counts[column]);
        for (const double level : rows.values.col(column)) {
            if (Index& slot = slots[static_cast<Index>(level)]; slot == 0) slot = width_++;
        }
        categories_.push_back({column, std::move(slots)});
        outlier_distance_ += std::log(width_ - first_slot);
    }
    cluster_penalty_ = static_cast<double>(width_ - 1 - std::ssize(categories_)) * std::log(people);

    // The final assignment adds a person to a cluster that may hold everybody already.
    n_log_n_.resize(static_cast<size_t>(people) + 2);
    for (size_t n = 1; n < n_log_n_.size(); ++n) n_log_n_[n] = static_cast<double>(n) * std::log(n);
}

void ClusterSpace::summarise(Index row, double people, ClusterSummary& summary) const {
    summary.sums.setZero(width_);
    summary.log_likelihood = 0;
    Index slot = 0;
    summary.sums[slot++] = people;
    for (const auto& [column, mean, inverse_sd] : numbers_) {
        const double z = (rows_.values(row, column) - mean) * inverse_sd;
        summary.sums[slot++] = people * z;
        summary.sums[slot++] = people * z * z;
    }
    for (const auto& [column, slots] : categories_)
        summary.sums[slots[static_cast<Index>(rows_.values(row, column))]] = people;
}

ClusterSummaries ClusterSpace::summarise(const Indices& labels) const {
    const ClusterSummary nobody{Vector::Zero(width_)};
    ClusterSummaries clusters(std::ranges::max(labels) + 1, nobody);
    ClusterSummary member;
    for (Index row = 0; row < std::ssize(labels); ++row) {
        if (labels[row] == outlier) continue;
        summarise(row, rows_.counts[row], member);
        clusters[labels[row]].sums += member.sums;
    }
    for (ClusterSummary& cluster : clusters) merge(cluster, nobody);
    return clusters;
}

void ClusterSpace::merge(ClusterSummary& into, const ClusterSummary& other) const {
    into.log_likelihood = merged_log_likelihood(into, other);
    into.sums += other.sums;
}

ClusterSpace::Nearest ClusterSpace::nearest(const ClusterSummary& summary,
                                            const ClusterSummaries& candidates) const {
    Nearest best;
    for (Index position = 0; position < std::ssize(candidates); ++position) {
        if (&candidates[position] == &summary) continue;
        const double apart = distance(summary, candidates[position]);
        if (apart < best.distance) best = {position, apart};
    }
    return best;
}

/// −n/2 · Σ ln(1 + variance) + Σ n_level · ln(n_level / n), with variances divided by n.
double ClusterSpace::merged_log_likelihood(const ClusterSummary& first, const ClusterSummary& second) const {
    const auto sum = [a = first.sums.data(), b = second.sums.data()](Index slot) {
        return a[slot] + b[slot];
    };
    const double people = sum(0);
    const double share = 1 / people;

    double spread = 1;
    for (Index slot = 1; slot < first_level(); slot += 2)
        spread *= 1 + share * sum(slot + 1) - square(share * sum(slot));
    double levels = -static_cast<double>(categories_.size()) * n_log_n_[static_cast<Index>(people)];
    for (Index slot = first_level(); slot < width_; ++slot) levels += n_log_n_[static_cast<Index>(sum(slot))];
    return levels - people / 2 * std::log(spread);
}

}  // namespace restrata

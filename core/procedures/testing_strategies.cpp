#include "procedures/testing_strategies.hpp"

#include <algorithm>

namespace restrata {
namespace {

Vector distance_to_cutoffs(const VectorView& risks, const Numbers& cutoffs) {
    const Eigen::ArrayXd odds = risks.array() / (1 - risks.array());
    Eigen::ArrayXd distance = Eigen::ArrayXd::Constant(risks.size(), infinity);
    for (const double cutoff : cutoffs) {
        const double cutoff_odds = cutoff / (1 - cutoff);
        distance = distance.min(odds.max(cutoff_odds) / odds.min(cutoff_odds));
    }
    return distance;
}

}  // namespace

TestingStrategies::TestingStrategies(const VectorView& old_risks, const VectorView& new_risks,
                                     const Numbers& cutoffs, const TestingRule& rule,
                                     const MatrixView& traits)
    : old_classes(classify(old_risks, cutoffs)),
      new_classes(classify(new_risks, cutoffs)),
      width_needed(rule.width_needed(traits)),
      by_rule(TestingRule::within(width_needed, rule.width)),
      cutoff_distance(distance_to_cutoffs(old_risks, cutoffs)),
      near_cutoff(nearest_cutoff(by_rule.count())) {}

Classes TestingStrategies::classes_after(const Flags& tested) const {
    Classes classes(tested.size());
    for (Index row = 0; row < tested.size(); ++row)
        classes[row] = old_classes[row] + (tested[row] ? 1 : 0) * (new_classes[row] - old_classes[row]);
    return classes;
}

Flags TestingStrategies::nearest_cutoff(Index count) const {
    if (count == 0) return Flags::Constant(cutoff_distance.size(), false);
    Numbers distances = as_numbers(cutoff_distance);
    std::ranges::nth_element(distances, distances.begin() + count - 1);
    return cutoff_distance.array() <= distances[count - 1];
}

Flags TestingStrategies::intermediate(Index class_count) const {
    return Flags::NullaryExpr(std::ssize(old_classes), [&](Index row) {
        return old_classes[row] > 0 && old_classes[row] < class_count - 1;
    });
}

void TestingStrategies::copy_rows(const TestingStrategies& from, const Indices& rows) {
    for (const Index row : rows) {
        old_classes[row] = from.old_classes[row];
        new_classes[row] = from.new_classes[row];
        width_needed[row] = from.width_needed[row];
        by_rule[row] = from.by_rule[row];
        cutoff_distance[row] = from.cutoff_distance[row];
        near_cutoff[row] = from.near_cutoff[row];
    }
}

}  // namespace restrata

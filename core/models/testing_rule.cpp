#include "models/testing_rule.hpp"

#include <algorithm>
#include <span>

namespace restrata {
namespace {

Vector width_to_match_any(const std::vector<SubgroupPattern>& patterns, const MatrixView& traits) {
    Vector least = Vector::Constant(traits.rows(), infinity);
    for (const SubgroupPattern& pattern : patterns) least = least.cwiseMin(width_to_match(pattern, traits));
    return least;
}

}  // namespace

Vector width_to_match(const SubgroupPattern& pattern, const MatrixView& traits) {
    // A level is a value without spread: only it matches, as does a number in which all members are equal.
    const auto widths = [&](Index trait, double centre, double sd) {
        return (traits.col(trait).array() - centre).abs() *
               (1 / std::max(sd, 1e-12 * (1 + std::abs(centre))));
    };
    Eigen::ArrayXd width = Eigen::ArrayXd::Zero(traits.rows());
    for (Index trait = 0; trait < traits.cols(); ++trait) {
        const auto& [levels, mean, sd] = pattern.traits[trait];
        if (levels.size() <= 1) {
            width = width.max(levels.empty() ? widths(trait, mean, sd) : widths(trait, levels[0], 0));
            continue;
        }
        Eigen::ArrayXd nearest = widths(trait, levels[0], 0);
        for (const Index level : std::span(levels).subspan(1)) nearest = nearest.min(widths(trait, level, 0));
        width = width.max(nearest);
    }
    return width;
}

Vector TestingRule::width_needed(const MatrixView& traits) const {
    Vector needed = width_to_match_any(included, traits);
    if (excluded.empty()) return needed;
    return needed.binaryExpr(width_to_match_any(excluded, traits), [this](double own, double barred) {
        return is_within(barred, width) ? infinity : own;
    });
}

}  // namespace restrata

#include "models/testing_rule.hpp"

#include <algorithm>

namespace restrata {
namespace {

Vector width_to_match_any(const std::vector<SubgroupPattern>& patterns, const MatrixView& traits) {
    Vector least = Vector::Constant(traits.rows(), infinity);
    for (const SubgroupPattern& pattern : patterns) least = least.cwiseMin(width_to_match(pattern, traits));
    return least;
}

}  // namespace

Vector width_to_match(const SubgroupPattern& pattern, const MatrixView& traits) {
    Vector width = Vector::Zero(traits.rows());
    for (Index trait = 0; trait < traits.cols(); ++trait) {
        const auto& [levels, mean, sd] = pattern.traits[trait];
        const auto values = traits.col(trait);
        if (levels.empty()) {
            // Where all members are equal, only that value matches, to within rounding.
            const double per_sd = 1 / std::max(sd, 1e-12 * (1 + std::abs(mean)));
            width = width.cwiseMax(((values.array() - mean).abs() * per_sd).matrix());
            continue;
        }
        const Index past_last = std::ranges::max(levels) + 1;
        Numbers by_level(past_last + 1, infinity);
        for (const Index level : levels) by_level[level] = 0;
        for (Index row = 0; row < width.size(); ++row)
            width[row] += by_level[std::min(static_cast<Index>(values[row]), past_last)];
    }
    return width;
}

Vector TestingRule::width_needed(const MatrixView& traits) const {
    Vector needed = width_to_match_any(included, traits);
    if (excluded.empty()) return needed;
    return within(width_to_match_any(excluded, traits), width).select(infinity, needed);
}

Flags TestingRule::within(const VectorView& needed, double width) {
    return needed.array() <= width + 1e-9;  // Rounding must not decide for someone on a limit.
}

}  // namespace restrata

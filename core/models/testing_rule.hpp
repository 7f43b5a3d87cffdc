#pragma once

#include <string>

#include "base/numbers.hpp"

namespace restrata {

/// What the members of a subgroup are like in one trait.
struct TraitPattern {
    Indices levels;  ///< For a category, the levels that occur; otherwise empty.
    double mean = missing;
    double sd = missing;
};

struct SubgroupPattern {
    std::string name;
    std::vector<TraitPattern> traits;
};

/// Limits are included, and rounding must not decide for someone who is on one.
inline bool is_within(double needed, double width) { return needed <= width + 1e-9; }

/// Whom to test (van Giessen 2015). A person matches a subgroup if each category has a level that occurs
/// in it, and each number lies within `width` standard deviations of its mean, limits included.
struct TestingRule {
    std::vector<SubgroupPattern> included;  ///< With none, nobody is tested.
    std::vector<SubgroupPattern> excluded;  ///< Whoever matches one of these is not tested.
    double width = 2;

    /// For each row, how wide the included subgroups must be for it to be tested; vast if it never is.
    /// `traits` has a column for each trait, without gaps.
    Vector width_needed(const MatrixView& traits) const;
};

/// For each row, the least width at which it matches; vast if its categories do not.
Vector width_to_match(const SubgroupPattern& pattern, const MatrixView& traits);

}  // namespace restrata

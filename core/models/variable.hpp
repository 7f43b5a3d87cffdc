#pragma once

#include "base/numbers.hpp"
#include "base/text.hpp"

namespace restrata {

/// A column of an analysis's matrix of values: numbers, or with levels, positions among them.
struct Variable {
    std::string name;
    Texts levels;
    std::string label;  ///< Empty if the name says enough.

    /// What reports and forms call it. Options, estimates and files go by its name.
    const std::string& title() const { return label.empty() ? name : label; }
    bool is_category() const { return !levels.empty(); }
};

using Variables = std::vector<Variable>;

}  // namespace restrata

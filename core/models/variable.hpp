#pragma once

#include "base/numbers.hpp"
#include "base/text.hpp"

namespace restrata {

/// A column of an analysis's matrix of values: numbers, or with levels, positions among them.
struct Variable {
    std::string name;
    Texts levels;

    bool is_category() const { return !levels.empty(); }
};

using Variables = std::vector<Variable>;

}  // namespace restrata

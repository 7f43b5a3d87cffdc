#pragma once

#include "models/term.hpp"

namespace restrata {

enum class ShapeSearch {
    none,
    polynomial,  ///< By the closed test. The term holds the shift and the scale, and the power 1.
    threshold,   ///< The plateau that fits best.
};

/// A predictor that may enter a score.
struct Candidate {
    Term term;  ///< Its shape, or where the search for it starts.
    ShapeSearch search = ShapeSearch::none;
    Numbers thresholds;
    bool forced = false;
    /// Stays in place of a predictor that it correlates with, even if that one is stronger.
    bool preferred = false;
    /// The values that the reference patient may have. The one with the lowest risk is taken.
    Numbers reference_values;
};

/// One for each variable, in their order.
using Candidates = std::vector<Candidate>;

}  // namespace restrata

#pragma once

#include "base/numbers.hpp"

namespace restrata {

/// Xᵀ X
Matrix cross_product(const MatrixView& design);

/// Xᵀ diag(weights) X, for weights that are not negative.
Matrix cross_product(const MatrixView& design, const VectorView& weights);

}  // namespace restrata

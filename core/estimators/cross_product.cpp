#include "estimators/cross_product.hpp"

namespace restrata {
namespace {

/// Rows at a time: few enough that a block stays in the first-level cache.
constexpr Index block_rows = 128;

/// Adds blockᵀ block to the lower triangle. For narrow blocks, dot products beat packing for a product.
void add_cross_product(Matrix& sum, const MatrixView& block) {
    if (block.cols() >= 12) {
        sum.selfadjointView<Eigen::Lower>().rankUpdate(block.transpose());
        return;
    }
    for (Index j = 0; j < block.cols(); ++j) {
        for (Index i = j; i < block.cols(); ++i) sum(i, j) += block.col(i).dot(block.col(j));
    }
}

}  // namespace

Matrix cross_product(const MatrixView& design) {
    Matrix sum = Matrix::Zero(design.cols(), design.cols());
    for (Index first = 0; first < design.rows(); first += block_rows) {
        add_cross_product(sum, design.middleRows(first, std::min(block_rows, design.rows() - first)));
    }
    return sum.selfadjointView<Eigen::Lower>();
}

Matrix cross_product(const MatrixView& design, const VectorView& weights) {
    const Vector roots = weights.cwiseMax(0).cwiseSqrt();
    Matrix sum = Matrix::Zero(design.cols(), design.cols());
    Matrix block(block_rows, design.cols());
    for (Index first = 0; first < design.rows(); first += block_rows) {
        const Index rows = std::min(block_rows, design.rows() - first);
        block.topRows(rows) = roots.segment(first, rows).asDiagonal() * design.middleRows(first, rows);
        add_cross_product(sum, block.topRows(rows));
    }
    return sum.selfadjointView<Eigen::Lower>();
}

}  // namespace restrata

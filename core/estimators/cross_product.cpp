#include "estimators/cross_product.hpp"

namespace restrata {
namespace {

/// Rows at a time: few enough that a block stays in the first-level cache.
constexpr Index block_rows = 128;
/// Nine sums and their operands just fill the sixteen vector registers of x86-64.
constexpr int tile = 3;

/// Adds the dot products of three of the block's columns with three others. Eigen's own product assumes
/// eight registers in Wasm and packs its operands first, and takes three times as long on such narrow blocks.
void add_tile(Matrix& sum, const Matrix& block, Index rows, Index first, Index second) {
    using Pair = Eigen::Array2d;
    std::array<Pair, tile * tile> sums;
    sums.fill(Pair::Zero());
    const double* left = block.col(first).data();
    const double* right = block.col(second).data();
    for (Index row = 0; row < rows; row += 2, left += 2, right += 2) {
        for (int j = 0; j < tile; ++j) {
            const Pair factor = Pair::Map(right + j * block_rows);
            for (int i = 0; i < tile; ++i) sums[i + tile * j] += Pair::Map(left + i * block_rows) * factor;
        }
    }
    for (int cell = 0; cell < tile * tile; ++cell)
        sum(first + cell % tile, second + cell / tile) += sums[cell].sum();
}

/// `fill(part, first)` writes the rows from `first` on into a part of the block.
template <class Fill>
Matrix sum_over_blocks(const MatrixView& design, Fill fill) {
    const Index padded = (design.cols() + tile - 1) / tile * tile;
    Matrix sum = Matrix::Zero(padded, padded);
    Matrix block = Matrix::Zero(block_rows, padded);
    for (Index first = 0; first < design.rows(); first += block_rows) {
        const Index rows = std::min(block_rows, design.rows() - first);
        fill(block.topLeftCorner(rows, design.cols()), first);
        if (rows < block_rows) block.row(rows).setZero();
        for (Index j = 0; j < padded; j += tile) {
            for (Index i = j; i < padded; i += tile) add_tile(sum, block, rows, i, j);
        }
    }
    return sum.topLeftCorner(design.cols(), design.cols()).selfadjointView<Eigen::Lower>();
}

}  // namespace

Matrix cross_product(const MatrixView& design) {
    return sum_over_blocks(design,
                           [&](auto part, Index first) { part = design.middleRows(first, part.rows()); });
}

Matrix cross_product(const MatrixView& design, const VectorView& weights) {
    const Vector roots = weights.cwiseMax(0).cwiseSqrt();
    return sum_over_blocks(design, [&](auto part, Index first) {
        for (Index j = 0; j < part.cols(); ++j) {
            part.col(j) =
                design.col(j).segment(first, part.rows()).cwiseProduct(roots.segment(first, part.rows()));
        }
    });
}

}  // namespace restrata

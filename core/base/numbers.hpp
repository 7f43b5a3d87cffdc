#pragma once

#include <Eigen/Core>
#include <cmath>
#include <limits>
#include <vector>

namespace restrata {

using Index = Eigen::Index;
using Vector = Eigen::VectorXd;
using Matrix = Eigen::MatrixXd;
/// A vector or a matrix's column, without a copy.
using VectorView = Eigen::Ref<const Vector>;
using MatrixView = Eigen::Ref<const Matrix>;
using Numbers = std::vector<double>;
using Indices = std::vector<Index>;

/// Stands for a blank cell and for an undefined result alike.
inline constexpr double missing = std::numeric_limits<double>::quiet_NaN();
inline constexpr double infinity = std::numeric_limits<double>::infinity();

inline bool is_missing(double value) { return std::isnan(value); }

inline Eigen::Map<const Vector> as_vector(const Numbers& numbers) {
    return {numbers.data(), static_cast<Index>(numbers.size())};
}

inline Numbers as_numbers(const VectorView& vector) { return {vector.begin(), vector.end()}; }

inline double square(double value) { return value * value; }

}  // namespace restrata

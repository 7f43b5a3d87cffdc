#include "estimators/elementary.hpp"

#include <bit>
#include <cstdint>
#include <numbers>
#include <span>

namespace restrata {
namespace {

/// ln 2 in two parts, so that a whole multiple of the first is exact.
constexpr double ln2_high = 0x1.62e42fee00000p-1;
constexpr double ln2_low = 0x1.a39ef35793c76p-33;

}  // namespace

// exp(x) = 2^k exp(r), with |r| at most half of ln 2 (Cody and Waite 1980), in a loop that the compiler
// vectorises.
Vector exponentials(Vector values) {
    constexpr double rounder = 0x1.8p52;  // Adding it leaves the nearest whole number in the lowest bits.

    values = values.cwiseMin(700).cwiseMax(-700);
    for (double& x : std::span(values.data(), values.size())) {
        const double rounded = x * std::numbers::log2e + rounder;
        const double k = rounded - rounder;
        const double r = (x - k * ln2_high) - k * ln2_low;
        // Padé's approximation of degree 6, whose error is below 1e-18 there.
        const double r2 = r * r;
        const double odd = r * (332640 + r2 * (10080 + 42 * r2));
        const double even = 665280 + r2 * (75600 + r2 * (840 + r2));
        const double ratio = 1 + (odd + odd) / (even - odd);
        x = ratio * std::bit_cast<double>((std::bit_cast<std::uint64_t>(rounded) + 1023) << 52);
    }
    return values;
}

// log(x) = k ln 2 + 2 atanh(s), with x = 2^k m, m within a factor √2 of 1, and s = (m − 1)/(m + 1).
Vector logarithms(Vector values) {
    constexpr auto one = std::bit_cast<std::uint64_t>(1.0);
    constexpr auto root_half = std::bit_cast<std::uint64_t>(std::numbers::sqrt2 / 2);
    for (double& x : std::span(values.data(), values.size())) {
        const std::uint64_t exponent = (std::bit_cast<std::uint64_t>(x) + one - root_half) >> 52;
        const double k =
            std::bit_cast<double>(exponent | std::bit_cast<std::uint64_t>(0x1p52)) - (0x1p52 + 1023);
        const auto m = std::bit_cast<double>(std::bit_cast<std::uint64_t>(x) + one - (exponent << 52));
        const double s = (m - 1) / (m + 1);
        const double s2 = s * s;
        const double s4 = s2 * s2;
        const double odd = 2.0 / 3 + s4 * (2.0 / 7 + s4 * (2.0 / 11 + s4 * (2.0 / 15 + s4 * (2.0 / 19))));
        const double even = 2.0 / 5 + s4 * (2.0 / 9 + s4 * (2.0 / 13 + s4 * (2.0 / 17 + s4 * (2.0 / 21))));
        x = k * ln2_high + (2 * s + (s * s2 * (odd + s2 * even) + k * ln2_low));
    }
    return values;
}

}  // namespace restrata

#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <string_view>
#include <utility>

#include "base/numbers.hpp"

namespace restrata {

/// A random stream that is the same natively and in Wasm, which the standard distributions are not.
/// The generator is xoshiro256++ (Blackman and Vigna 2021).
class Random {
public:
    using result_type = std::uint64_t;

    /// Each stage and index has its own stream, so results do not depend on who computes them.
    explicit Random(std::uint64_t seed, std::string_view stage = {}, std::uint64_t index = 0);

    static constexpr result_type min() { return 0; }
    static constexpr result_type max() { return ~result_type{0}; }

    result_type operator()() {
        auto& [a, b, c, d] = state_;
        const result_type result = std::rotl(a + d, 23) + a;
        const result_type shifted = b << 17;
        c ^= a;
        d ^= b;
        b ^= c;
        a ^= d;
        c ^= shifted;
        d = std::rotl(d, 45);
        return result;
    }

    /// Between 0 and 1, and never either.
    double uniform() {
        return (static_cast<double>(static_cast<std::int64_t>((*this)() >> 12)) + 0.5) * 0x1p-52;
    }

    /// One of 0 to `count` − 1. Forty random bits leave a bias under one in 65,000 up to 2^24 choices.
    Index below(Index count) { return static_cast<Index>((((*this)() >> 24) * count) >> 40); }

    double normal();
    double chi_squared(double degrees);
    double binomial(double trials, double probability);
    /// `trials` draws shared out in proportion to `weights`.
    Vector multinomial(double trials, const VectorView& weights);

    template <class Item>
    void shuffle(std::span<Item> items) {
        for (Index last = std::ssize(items) - 1; last > 0; --last)
            std::swap(items[last], items[below(last + 1)]);
    }

private:
    std::array<std::uint64_t, 4> state_;
};

}  // namespace restrata

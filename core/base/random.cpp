#include "base/random.hpp"

#include <boost/random/binomial_distribution.hpp>
#include <boost/random/chi_squared_distribution.hpp>
#include <boost/random/normal_distribution.hpp>

namespace restrata {
namespace {

/// SplitMix64's step, which the generator's authors advise for seeding.
std::uint64_t scramble(std::uint64_t bits) {
    bits += 0x9e3779b97f4a7c15;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
}

}  // namespace

Random::Random(std::uint64_t seed, std::string_view stage, std::uint64_t index) {
    std::uint64_t key = scramble(seed);
    for (const unsigned char letter : stage) key = scramble(key ^ letter);
    key = scramble(key ^ index);
    for (auto& word : state_) word = key = scramble(key);
}

double Random::normal() { return boost::random::normal_distribution<double>()(*this); }

double Random::chi_squared(double degrees) {
    return boost::random::chi_squared_distribution<double>(degrees)(*this);
}

double Random::binomial(double trials, double probability) {
    if (trials <= 0 || !(probability > 0)) return 0;
    if (probability >= 1) return trials;
    return static_cast<double>(
        boost::random::binomial_distribution<std::int64_t>(std::llround(trials), probability)(*this));
}

Vector Random::multinomial(double trials, const VectorView& weights) {
    Vector counts(weights.size());
    for (Index i = 0; i < weights.size(); ++i) {
        counts[i] = binomial(trials, weights[i] / weights.tail(weights.size() - i).sum());
        trials -= counts[i];
    }
    return counts;
}

}  // namespace restrata

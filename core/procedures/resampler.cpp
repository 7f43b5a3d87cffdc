#include "procedures/resampler.hpp"

namespace restrata {

Vector bootstrap_counts(Index size, Random& random) {
    Eigen::VectorXi counts = Eigen::VectorXi::Zero(size);
    Random stream = random;  // A local copy stays in registers.
    for (Index draw = 0; draw < size; ++draw) ++counts[stream.below(size)];
    random = stream;
    return counts.cast<double>();
}

Indices repeated_rows(const Vector& counts) {
    Indices rows;
    for (Index row = 0; row < counts.size(); ++row)
        rows.insert(rows.end(), static_cast<size_t>(counts[row]), row);
    return rows;
}

Measurements mean_measurements(const std::vector<Measurements>& sets) {
    Vector total = Vector::Zero(std::ssize(sets.front().values));
    for (const Measurements& set : sets) total += as_vector(set.values);
    return {sets.front().names, as_numbers(total / static_cast<double>(sets.size()))};
}

}  // namespace restrata

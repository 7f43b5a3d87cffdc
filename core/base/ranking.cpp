#include "base/ranking.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <numeric>

namespace restrata {
namespace {

struct Keyed {
    double value;
    Index row;
};

/// A stable sort that deals the items into buckets by value, and then sorts within each. On risks and
/// times it takes nearly linear time, a third of std::stable_sort's, which a refit pays in every resample.
void sort_by_value(std::span<Keyed> items, std::span<Keyed> scratch) {
    if (items.size() <= 24) {
        for (size_t next = 1; next < items.size(); ++next) {
            const Keyed item = items[next];
            size_t place = next;
            for (; place > 0 && items[place - 1].value > item.value; --place) items[place] = items[place - 1];
            items[place] = item;
        }
        return;
    }
    // A double's bits, with the sign folded, rise as it does: buckets of them suit skewed values too.
    const auto key = [](const Keyed& item) {
        const auto bits = std::bit_cast<std::uint64_t>(item.value + 0.0);
        return (bits >> 63) != 0 ? ~bits : bits | (std::uint64_t{1} << 63);
    };
    std::uint64_t lowest = ~std::uint64_t{0};
    std::uint64_t highest = 0;
    for (const Keyed& item : items) {
        lowest = std::min(lowest, key(item));
        highest = std::max(highest, key(item));
    }
    if (lowest == highest) return;

    const int bucket_bits = std::min<int>(std::bit_width(items.size()), 14);
    const int shift = std::max<int>(std::bit_width(highest - lowest) - bucket_bits, 0);
    Indices ends(((highest - lowest) >> shift) + 2);
    for (const Keyed& item : items) ++ends[((key(item) - lowest) >> shift) + 1];
    std::partial_sum(ends.begin(), ends.end(), ends.begin());
    for (const Keyed& item : items) scratch[ends[(key(item) - lowest) >> shift]++] = item;
    std::copy_n(scratch.begin(), items.size(), items.begin());

    Index start = 0;
    for (const Index end : ends) {
        if (end - start > 1) sort_by_value(items.subspan(start, end - start), scratch);
        start = end;
    }
}

}  // namespace

Ranking::Ranking(const VectorView& values) : order(values.size()), level(values.size()) {
    std::vector<Keyed> items(values.size());
    std::vector<Keyed> scratch(values.size());
    for (Index row = 0; row < values.size(); ++row) items[row] = {values[row], row};
    sort_by_value(items, scratch);

    for (Index place = 0; place < values.size(); ++place) {
        if (place == 0 || items[place].value != items[place - 1].value) starts.push_back(place);
        order[place] = items[place].row;
        level[items[place].row] = std::ssize(starts) - 1;
    }
    starts.push_back(values.size());
}

Numbers sorted_values(const VectorView& values) { return sorted_values(values, Vector::Ones(values.size())); }

Numbers sorted_values(const VectorView& values, const VectorView& counts) {
    std::vector<Keyed> items;
    items.reserve(values.size());
    for (Index row = 0; row < values.size(); ++row) {
        if (counts[row] > 0 && !is_missing(values[row])) items.push_back({values[row], row});
    }
    std::vector<Keyed> scratch(items.size());
    sort_by_value(items, scratch);

    Numbers sorted;
    sorted.reserve(values.size());
    for (const Keyed& item : items) {
        for (int copy = 0; copy < counts[item.row]; ++copy) sorted.push_back(item.value);
    }
    return sorted;
}

Numbers distinct_values(Numbers sorted) {
    sorted.erase(std::ranges::unique(sorted).begin(), sorted.end());
    return sorted;
}

double quantile(const Numbers& sorted, double probability) {
    if (sorted.empty()) return missing;
    const double place = probability * static_cast<double>(sorted.size() - 1);
    const auto below = static_cast<size_t>(place);
    const double share = place - static_cast<double>(below);
    if (share == 0 || sorted[below] == sorted[below + 1]) return sorted[below];
    return (1 - share) * sorted[below] + share * sorted[below + 1];
}

}  // namespace restrata

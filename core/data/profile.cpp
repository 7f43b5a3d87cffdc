#include "data/profile.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "base/ranking.hpp"
#include "base/wording.hpp"
#include "data/typing.hpp"

namespace restrata {
namespace {

/// At most about 20 bins, 1, 2 or 5 times a power of ten wide.
void add_histogram(Profile& profile, const Numbers& sorted) {
    const double least_width = (sorted.back() - sorted.front()) / 20;
    const double power = std::pow(10, std::floor(std::log10(least_width)));
    const double ratio = least_width / power;
    double width = power * (ratio <= 1 ? 1 : ratio <= 2 ? 2 : ratio <= 5 ? 5 : 10);
    if (std::ranges::all_of(sorted, [](double value) { return value == std::round(value); }))
        width = std::max(width, 1.0);
    const double first = std::floor(sorted.front() / width);
    if (!(std::abs(first) < 1e12) || !std::isfinite(width)) return;

    profile.edges.push_back(first * width);
    for (auto start = sorted.begin(); start != sorted.end();) {
        profile.edges.push_back((first + profile.edges.size()) * width);
        const auto end = std::lower_bound(start, sorted.end(), profile.edges.back() - 1e-9 * width);
        profile.counts.push_back(end - start);
        start = end;
    }
}

}  // namespace

Profile profile_of(const Column& column) {
    const Numbers sorted = sorted_values(as_vector(column.values));
    const bool has_levels = column.type == ColumnType::category || column.type == ColumnType::unclear;
    const bool may_be_numbers =
        column.type == ColumnType::number || column.doubt == Doubt::words_among_numbers;
    const Index most_listed = column.type == ColumnType::category ? 30 : may_be_numbers ? 10 : 0;
    Profile profile{.missing_count = std::ssize(column.values) - std::ssize(sorted)};
    for (size_t place = 0; place < sorted.size(); ++place) {
        const bool is_new = place == 0 || sorted[place] != sorted[place - 1];
        profile.distinct += is_new;
        if (profile.distinct > most_listed) continue;
        if (is_new) profile.values.push_back({column.written(sorted[place])});
        ++profile.values.back().count;
    }
    const bool is_mostly_unique = profile.distinct > 2 && 2 * profile.distinct > std::ssize(sorted);
    const bool singles_out = is_identifier_name(column.name) || (is_mostly_unique && column.codes.empty());
    if (profile.distinct > most_listed || singles_out) profile.values.clear();
    if (has_levels || sorted.empty()) return profile;

    profile.minimum = sorted.front();
    profile.maximum = sorted.back();
    profile.mean = as_vector(sorted).mean();
    profile.quartiles = {quantile(sorted, 0.25), quantile(sorted, 0.5), quantile(sorted, 0.75)};
    if (profile.distinct > 1) add_histogram(profile, sorted);
    return profile;
}

bool is_customary_code(double value) {
    constexpr std::array codes{9.0,    77.0,   88.0,   97.0,   98.0,   99.0,    99.9,
                               99.99,  777.0,  888.0,  997.0,  998.0,  999.0,   999.9,
                               999.99, 7777.0, 8888.0, 9998.0, 9999.0, 99999.0, 999999.0};
    return value == -1 || value == -7 || value == -8 || std::ranges::binary_search(codes, std::abs(value));
}

std::vector<ValueCount> likely_missing_codes(const Column& column) {
    if (column.type != ColumnType::number || is_identifier_name(column.name)) return {};
    std::map<double, Index> candidates;
    double lowest = infinity;
    double highest = -infinity;
    for (const double value : column.values) {
        if (is_missing(value)) continue;
        if (is_customary_code(value)) {
            ++candidates[value];
        } else {
            lowest = std::min(lowest, value);
            highest = std::max(highest, value);
        }
    }
    std::vector<ValueCount> likely;
    if (lowest > highest) return likely;
    const double gap = std::max(0.15 * (highest - lowest), 2.0);
    for (const auto [code, count] : candidates) {
        // Within the range, as 99 is among ages, a code shows as a spike.
        const auto is_neighbour = [&](double value) {
            return value != code && std::abs(value - code) <= 0.03 * code;
        };
        const bool is_spike =
            code >= 99 && count >= 5 && count > 2 * std::ranges::count_if(column.values, is_neighbour);
        const bool is_below = code < 0 && (code < lowest - gap || (lowest >= 0 && highest > 1));
        if (is_spike || is_below || code > highest + gap) likely.push_back({exact_text(code), count});
    }
    return likely;
}

Warnings missing_code_warnings(const Table& table, Indices positions) {
    std::ranges::sort(positions);
    positions.erase(std::ranges::unique(positions).begin(), positions.end());
    Warnings warnings;
    for (const Index position : positions) {
        Texts codes;
        for (const auto& [code, count] : likely_missing_codes(table.columns[position])) {
            codes.push_back(text("{} in {}", code, counted(count, "row")));
        }
        if (codes.empty()) continue;
        warnings.push_back(
            {"likely_missing_code",
             text("{} has {}, unlike its other values. If that is a code for \"missing\", declare "
                  "it so; until then it counts as a real value.",
                  in_quotes(table.columns[position].name), listed(codes))});
    }
    return warnings;
}

std::optional<Index> find_identifier(const Table& table) {
    const auto found = std::ranges::find_if(table.columns, is_identifier_name, &Column::name);
    if (found == table.columns.end()) return std::nullopt;
    return found - table.columns.begin();
}

void warn_of_repeats(Table& table) {
    std::erase_if(table.warnings,
                  [](const Warning& warning) { return warning.code == "repeated_identifier"; });
    const std::optional<Index> position = find_identifier(table);
    if (!position) return;
    const Column& column = table.columns[*position];
    const Numbers sorted = sorted_values(as_vector(column.values));
    Index people = 0;
    Index rows = 0;
    for (size_t place = 1; place < sorted.size(); ++place) {
        if (sorted[place] != sorted[place - 1]) continue;
        const bool is_second = place == 1 || sorted[place] != sorted[place - 2];
        people += is_second;
        rows += is_second ? 2 : 1;
    }
    if (people == 0) return;
    const auto first = std::ranges::find(column.values, *std::ranges::adjacent_find(sorted));
    const auto second = std::find(first + 1, column.values.end(), *first);
    table.warnings.push_back(
        {"repeated_identifier",
         text("In {}, {} on more than one row ({} rows in all, such as rows {} and {}). Every method here "
              "assumes one row for each person, so make sure that only one row of each is analysed.",
              in_quotes(column.name), counted(people, "identifier is", "identifiers are"), whole(rows),
              table.row_numbers[first - column.values.begin()],
              table.row_numbers[second - column.values.begin()])});
}

}  // namespace restrata

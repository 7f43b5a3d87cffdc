#include "data/table.hpp"

#include <algorithm>

#include "base/ranking.hpp"
#include "base/wording.hpp"

namespace restrata {

Index Table::position(std::string_view reference, const std::string& option) const {
    const auto found = std::ranges::find(columns, reference, &Column::name);
    if (found == columns.end()) {
        throw Refusal("unknown_column", text("There is no column {}.", in_quotes(reference)), option);
    }
    return found - columns.begin();
}

const Column& Table::column(std::string_view reference, const std::string& option) const {
    return columns[position(reference, option)];
}

const Column& Table::numbers(std::string_view reference, const std::string& option) const {
    const Column& found = column(reference, option);
    if (found.type != ColumnType::number) {
        throw Refusal("not_numbers", text("{} does not hold numbers.", in_quotes(found.name)), option);
    }
    return found;
}

Column Table::categories(std::string_view reference, const std::string& option) const {
    Column found = column(reference, option);
    if (found.type == ColumnType::category) return found;
    Numbers distinct = sorted_values(as_vector(found.values));
    distinct.erase(std::ranges::unique(distinct).begin(), distinct.end());
    for (const double value : distinct) found.levels.push_back(exact_text(value));
    for (double& value : found.values) {
        if (!is_missing(value)) value = std::ranges::lower_bound(distinct, value) - distinct.begin();
    }
    found.type = ColumnType::category;
    return found;
}

std::optional<Index> find_level(const Column& column, std::string_view typed) {
    const std::optional<double> number = parse_number(typed);
    const auto found = std::ranges::find_if(column.levels, [&](const std::string& level) {
        return lower_case(level) == lower_case(typed) || (number && parse_number(level) == number);
    });
    if (found == column.levels.end()) return std::nullopt;
    return found - column.levels.begin();
}

std::string pack(const Table& /*table*/, const Indices& /*positions*/) { return {}; }

Table unpack(std::string_view /*bytes*/) { return {}; }

}  // namespace restrata

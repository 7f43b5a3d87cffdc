#include "data/csv_writer.hpp"

#include <algorithm>
#include <charconv>

#include "data/spelling.hpp"

namespace restrata {
namespace {

std::string csv_field(std::string_view content) {
    const std::string_view bare = trimmed(content);
    // Signs alone, as in a receptor status of "+" or "--", compute nothing.
    const bool is_formula = !bare.empty() && std::string_view("=+-@").contains(bare.front()) &&
                            bare.find_first_not_of("+-") != std::string_view::npos && !parse_number(bare);
    std::string field = is_formula ? "'" : "";
    for (const char letter : content) field.append(letter == '"' ? 2 : 1, letter);
    return field.find_first_of(",;\t\"\r\n") == std::string::npos ? field : '"' + field + '"';
}

/// Room for any number or date.
constexpr size_t widest_number = 32;

char* write_number(char* place, double value) {
    // Measurements have few decimals, and printing those as whole numbers is several times quicker.
    constexpr double unit = 10000;
    const double units = std::nearbyint(std::abs(value) * unit);
    if (units >= 4e9 || units / unit != std::abs(value)) {
        return std::to_chars(place, place + widest_number, value).ptr;
    }
    if (value < 0) *place++ = '-';
    const auto digits = static_cast<std::uint32_t>(units);
    place = std::to_chars(place, place + widest_number, digits / 10000).ptr;
    if (digits % 10000 > 0) *place++ = '.';
    for (std::uint32_t rest = digits % 10000; rest > 0; rest = rest % 1000 * 10) *place++ = '0' + rest / 1000;
    return place;
}

/// One column's cells, with its levels quoted once.
struct CellWriter {
    const Column& column;
    Texts levels;

    char* write(char* place, size_t row) const {
        const double value = column.values[row];
        if (is_missing(value)) return place;
        if (!levels.empty()) return std::ranges::copy(levels[static_cast<size_t>(value)], place).out;
        if (column.type == ColumnType::date) return std::ranges::copy(date_text(value), place).out;
        place = write_number(place, value);
        if (column.in_percent) *place++ = '%';
        return place;
    }
};

std::string csv_under(const Texts& names, const std::vector<const Column*>& columns) {
    Texts header;
    for (const std::string& name : names) header.push_back(csv_field(name));
    std::string csv = joined(header, ",") + '\n';

    std::vector<CellWriter> writers;
    size_t widest_line = 0;
    for (const Column* column : columns) {
        Texts levels;
        size_t widest = widest_number;
        for (const std::string& level : column->levels) {
            widest = std::max(widest, levels.emplace_back(csv_field(level)).size());
        }
        widest_line += widest + 2;
        writers.push_back({*column, std::move(levels)});
    }

    std::string line(widest_line, '\0');
    const size_t row_count = columns.empty() ? 0 : columns.front()->values.size();
    constexpr size_t sample = 1000;
    for (size_t row = 0; row < row_count; ++row) {
        if (row == sample) csv.reserve((csv.size() / sample + 8) * row_count);
        char* end = line.data();
        for (const CellWriter& writer : writers) {
            end = writer.write(end, row);
            *end++ = ',';
        }
        end[-1] = '\n';
        csv.append(line.data(), end - line.data());
    }
    return csv;
}

}  // namespace

std::string csv_text(const std::vector<const Column*>& columns) {
    Texts names;
    for (const Column* column : columns) names.push_back(column->name);
    return csv_under(names, columns);
}

std::string rows_csv(const Table& table, const std::vector<Column>& added) {
    Texts names;
    std::vector<const Column*> columns;
    for (const Column& column : table.columns) {
        std::string& name = names.emplace_back(column.name);
        if (std::ranges::contains(added, name, &Column::name)) {
            while (std::ranges::contains(table.columns, name, &Column::name)) name += "_input";
        }
        columns.push_back(&column);
    }
    for (const Column& column : added) {
        names.push_back(column.name);
        columns.push_back(&column);
    }
    return csv_under(names, columns);
}

}  // namespace restrata

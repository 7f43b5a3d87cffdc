#include "data/dataset.hpp"

#include <algorithm>
#include <set>

#include "data/byte_reader.hpp"
#include "data/missing_codes.hpp"
#include "data/typing.hpp"

namespace restrata {
namespace {

std::vector<std::string*> texts_in(Dataset& dataset) {
    std::vector<std::string*> texts;
    for (Column& column : dataset.columns) {
        texts.insert(texts.end(), {&column.name, &column.label});
        for (std::string& level : column.levels) texts.push_back(&level);
    }
    return texts;
}

/// A column with a label for at least half of its values is a category. In any other, a label such as
/// "Unknown" on 999 stays as a word among the numbers, to be asked about, and the rest are only remarks.
void apply_labels(Column& column) {
    const Numbers labelled = std::exchange(column.codes, {});
    const Texts labels = std::exchange(column.levels, {});
    Column category = as_category(column);
    const bool is_category = 2 * labels.size() >= category.levels.size();
    if (!is_category && std::ranges::none_of(labelled, is_customary_code)) return;

    Numbers codes(category.levels.size());
    for (size_t row = 0; row < column.values.size(); ++row) {
        if (!is_missing(column.values[row]))
            codes[static_cast<size_t>(category.values[row])] = column.values[row];
    }
    std::set<std::string> taken(category.levels.begin(), category.levels.end());
    for (size_t place = 0; place < labels.size(); ++place) {
        if (labels[place].empty() || !(is_category || is_customary_code(labelled[place]))) continue;
        std::string& level =
            category.levels[std::ranges::lower_bound(codes, labelled[place]) - codes.begin()];
        // Two codes with one label are still two levels.
        const bool is_free = labels[place] == level || taken.insert(labels[place]).second;
        level = is_free ? labels[place] : text("{} ({})", labels[place], level);
    }
    column = std::move(category);
    column.codes = std::move(codes);
    if (is_category) return;
    column.type = ColumnType::unclear;
    column.doubt = Doubt::words_among_numbers;
    column.spelling.numbers = Custom::american;
}

/// A string variable is typed as a column of a text file is.
void type_texts(Column& column) {
    Texts names = column.levels;
    for (std::string& name : names) {
        if (is_blank(name)) name.clear();
    }
    rename_levels(column, names);
    settle(column);
}

}  // namespace

void DatasetColumn::add_text(std::string_view cell) {
    const auto [entry, is_new] = positions_.try_emplace(std::string(cell), levels.size());
    if (is_new) levels.emplace_back(cell);
    values.push_back(entry->second);
}

void DatasetColumn::set_labels(const ValueLabels& labels) {
    if (labels.empty() || type != ColumnType::number) return;
    ValueLabels used;
    for (const double value : values) {
        if (const auto found = is_missing(value) ? labels.end() : labels.find(value); found != labels.end())
            used.insert(*found);
    }
    for (const auto& [code, name] : used) {
        codes.push_back(code);
        levels.emplace_back(name);
    }
}

std::string Dataset::texts() {
    std::string all;
    for (const std::string* each : texts_in(*this)) all.append(*each, 0, each->find('\0')).push_back('\0');
    return all;
}

Table Dataset::finish(std::string_view decoded) && {
    for (std::string* each : texts_in(*this)) {
        const size_t end = decoded.find('\0');
        if (end == std::string_view::npos)
            throw Refusal("bad_option", "That encoding does not fit this file.", "encoding");
        *each = stripped(decoded.substr(0, end));
        decoded.remove_prefix(end + 1);
    }
    if (columns.empty() || columns.front().values.empty())
        throw Refusal("no_rows", "The file has no rows of data.");

    Table table{.row_numbers = Indices(columns.front().values.size()), .weights = weights};
    for (Index row = 0; row < table.row_count(); ++row) table.row_numbers[row] = row + 1;
    for (Column& column : columns) {
        if (column.type == ColumnType::category)
            type_texts(column);
        else if (!column.codes.empty())
            apply_labels(column);
        table.columns.push_back(std::move(column));
    }
    return table;
}

}  // namespace restrata

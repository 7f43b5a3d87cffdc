#include "data/delimited.hpp"

#include <algorithm>
#include <map>

#include "data/limits.hpp"
#include "data/records.hpp"

namespace restrata {
namespace {

Index filled_count(const Cells& cells) {
    return std::ssize(cells) - std::ranges::count(cells, std::string_view());
}

bool is_empty_record(const Cells& cells) { return std::ranges::all_of(cells, &std::string_view::empty); }

/// What the layout is judged by, for one record.
struct Outline {
    Index width = 0;
    Index filled = 0;
    Index values = 0;  ///< Cells that hold a number or a date.
};

using Outlines = std::vector<Outline>;

/// Of the first records that are not empty.
Outlines outlines_of(std::string_view content, char separator) {
    const auto is_value = [](std::string_view cell) {
        return read_number(cell).exists() || read_date(cell).exists();
    };
    Records records(content, separator);
    Outlines outlines;
    for (Cells cells; outlines.size() < 100 && records.next(cells);) {
        if (is_empty_record(cells)) continue;
        outlines.push_back({std::ssize(cells), filled_count(cells), std::ranges::count_if(cells, is_value)});
    }
    return outlines;
}

/// The separator that gives the largest share of records one width. Ties go against the comma, which may be a
/// decimal mark. A single column is separated by line ends alone.
char find_separator(std::string_view content) {
    char best = '\n';
    double best_share = 0;
    for (const char separator : {'\t', ';', '|', ','}) {
        const Outlines outlines = outlines_of(content, separator);
        const auto unsplit = std::ranges::count(outlines, 1, &Outline::width);
        const bool splits_decimals = separator == ',' && outlines.size() > 1 && outlines[0].width == 1 &&
                                     outlines[1].values == outlines[1].width &&
                                     std::ranges::max(outlines, {}, &Outline::width).width == 2;
        if (splits_decimals ||
            (unsplit > 0 && outlines.back().width == 1 && 2 * unsplit > std::ssize(outlines)))
            continue;
        std::map<Index, Index> counts;
        for (const Outline& outline : outlines) {
            const double share = static_cast<double>(++counts[outline.width]) / outlines.size();
            if (outline.width == 1 || share <= best_share) continue;
            best_share = share;
            best = separator;
        }
    }
    return best;
}

/// How many records stand above the header: those that fill at most half of the table's width, and
/// any that a fuller row of names follows.
size_t count_titles(const Outlines& outlines) {
    const Index fullest = std::ranges::max(outlines, {}, &Outline::filled).filled;
    size_t header = 0;
    while (2 * outlines[header].filled <= fullest) ++header;
    const auto is_fuller_header = [&](size_t next) {
        return next + 1 < outlines.size() && outlines[next].filled > outlines[header].filled &&
               outlines[next].values == 0 && outlines[next + 1].values > 0;
    };
    for (size_t next = header + 1; next < header + 10 && next < outlines.size(); ++next) {
        if (is_fuller_header(next)) header = next;
    }
    // A row of values is no header if names, however few, stand right above it and span its width.
    const bool has_sparse_names = header > 0 && 2 * outlines[header].values > outlines[header].filled &&
                                  outlines[header - 1].filled > 1;
    return has_sparse_names ? header - 1 : header;
}

/// Whether the table's first record holds values, as many as the next one does.
bool lacks_header(const Outlines& outlines, size_t first) {
    const auto [width, filled, values] = outlines[first];
    return values > 1 && 2 * values > filled && first + 1 < outlines.size() &&
           values >= outlines[first + 1].values;
}

/// The cells below the header, by column.
struct Body {
    std::vector<Cells> columns;
    Indices row_numbers;
    Indices short_rows;

    void add(const Cells& cells, Index number) {
        row_numbers.push_back(number);
        check_size(row_numbers.size(), columns.size());
        if (cells.size() < columns.size()) short_rows.push_back(number);
        for (size_t place = 0; place < columns.size(); ++place) {
            columns[place].push_back(place < cells.size() ? cells[place] : std::string_view());
        }
    }

    void remove_last() {
        if (!short_rows.empty() && short_rows.back() == row_numbers.back()) short_rows.pop_back();
        row_numbers.pop_back();
        for (Cells& cells : columns) cells.pop_back();
    }
};

void check_record(const Records& records, const Cells& cells, size_t width) {
    if (records.has_open_quote()) {
        throw Refusal("open_quote",
                      text("Line {} opens a quotation mark (\") that does not close. Remove or close it.",
                           records.line()));
    }
    if (cells.size() > width && !is_empty_record({cells.begin() + width, cells.end()})) {
        throw Refusal("too_many_cells",
                      text("Line {} has {} cells, but the header names {}. A cell that holds the separator, "
                           "such as a decimal comma, needs quotation marks, and every column needs a name.",
                           records.line(), cells.size(), counted(width, "column")));
    }
}

/// Whether the last row sums up the others, or is a remark below a table that starts with numbers.
bool ends_with_footer(const Body& body) {
    if (body.row_numbers.size() < 3 || body.columns.size() < 2) return false;
    const auto has_last_cell = [](const Cells& cells) { return !cells.back().empty(); };
    const Cells& cells = *std::ranges::find_if(body.columns, has_last_cell);
    const Texts summaries{"total", "totals", "total:", "grand total", "sum", "mean", "average", "median"};
    if (std::ranges::contains(summaries, folded(cells.back())))
        return std::ranges::count(cells, cells.back()) == 1;
    return std::ranges::count_if(body.columns, has_last_cell) == 1 && !is_blank(cells.back()) &&
           !read_number(cells.back()).exists() && read_number(cells.front()).exists() &&
           &cells == &body.columns.front();
}

/// A name on one line, as a header that wraps in its cell is meant.
std::string column_name(std::string_view cell) {
    std::string name;
    for (const char letter : cell) {
        const bool breaks = letter == '\n' || letter == '\r' || letter == '\t';
        if (!breaks || !name.ends_with(' ')) name += breaks ? ' ' : letter;
    }
    return name;
}

/// Drops the empty margins to the left and right, and names the nameless columns between them.
Texts name_columns(const Cells& header, Body& body) {
    const auto is_margin = [&](size_t place) {
        return header[place].empty() && is_empty_record(body.columns[place]);
    };
    size_t first = 0;
    while (is_margin(first)) ++first;
    while (is_margin(body.columns.size() - 1)) body.columns.pop_back();
    Texts names;
    for (size_t place = first; place < body.columns.size(); ++place) {
        names.push_back(header[place].empty() ? text("Column {}", names.size() + 1)
                                              : column_name(header[place]));
    }
    body.columns.erase(body.columns.begin(), body.columns.begin() + first);
    return names;
}

}  // namespace

Table read_delimited(std::string_view content, Custom decimal_mark) {
    const char separator = find_separator(content);
    const Outlines outlines = outlines_of(content, separator);
    if (outlines.empty()) throw Refusal("no_rows", "The file is empty.");
    const size_t titles = count_titles(outlines);

    Records records(content, separator);
    Cells header;
    for (size_t seen = 0; seen <= titles && records.next(header);) seen += !is_empty_record(header);
    check_record(records, header, header.size());

    Table table;
    Body body{.columns = std::vector<Cells>(header.size())};
    const double lines = std::max(std::ranges::count(content, '\n'), std::ranges::count(content, '\r')) + 1;
    for (Cells& cells : body.columns)
        cells.reserve(std::min({lines, most_rows, content.size() / (1.0 * header.size())}));
    Index number = 0;
    if (titles > 0)
        table.preparation.push_back(text("Passed over {} above the table.", counted(titles, "title row")));
    if (lacks_header(outlines, titles)) {
        body.add(header, ++number);
        std::ranges::fill(header, std::string_view());
        table.preparation.emplace_back(
            "The first row holds values, not names, so the columns were numbered.");
    }
    for (Cells cells; records.next(cells);) {
        ++number;
        check_record(records, cells, header.size());
        if (!is_empty_record(cells)) body.add(cells, number);
    }
    if (body.row_numbers.empty())
        throw Refusal("no_rows", "The file has a header, but no rows of data below it.");

    const Texts names = name_columns(header, body);
    int footers = 0;
    for (; footers < 10 && ends_with_footer(body); ++footers) body.remove_last();
    if (footers > 0) {
        table.preparation.push_back(
            text("Passed over {} of totals or remarks below the table.", counted(footers, "row")));
    }
    if (!body.short_rows.empty() && !header.back().empty()) {
        table.warnings.push_back(
            {"short_rows",
             text("{} fewer cells than the header, first row {}. The last cells were taken as "
                  "missing: check that the file is whole.",
                  counted(body.short_rows.size(), "row has", "rows have"), body.short_rows.front())});
    }
    const Custom usual = separator == ',' ? Custom::american : Custom::unknown;
    table.columns = typed_columns(names, std::move(body.columns), usual, decimal_mark);
    table.row_numbers = std::move(body.row_numbers);
    return table;
}

}  // namespace restrata

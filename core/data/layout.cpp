#include "data/layout.hpp"

#include <algorithm>
#include <map>

#include "data/dates.hpp"
#include "data/records.hpp"

namespace restrata {
namespace {

Index filled_count(const Cells& cells) {
    return std::ssize(cells) - std::ranges::count(cells, std::string_view());
}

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

}  // namespace

Layout find_layout(std::string_view content) {
    const char separator = find_separator(content);
    const Outlines outlines = outlines_of(content, separator);
    if (outlines.empty()) throw Refusal("no_rows", "The file is empty.");
    const size_t titles = count_titles(outlines);
    return {separator, titles, !lacks_header(outlines, titles)};
}

bool is_empty_record(const Cells& cells) { return std::ranges::all_of(cells, &std::string_view::empty); }

}  // namespace restrata

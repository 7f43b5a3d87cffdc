#include "data/sheet_text.hpp"

#include <charconv>

#include "data/byte_reader.hpp"
#include "data/dates.hpp"
#include "data/limits.hpp"
#include "data/text_builder.hpp"

namespace restrata {
namespace {

/// 0 if the text does not start with digits.
size_t leading_count(std::string_view digits) {
    size_t count = 0;
    std::from_chars(digits.data(), digits.data() + digits.size(), count);
    return count;
}

/// 28 for "AB7"; 0 without letters.
size_t column_number(std::string_view reference) {
    size_t number = 0;
    for (const char letter : reference.substr(0, 4)) {
        if (letter < 'A' || letter > 'Z') break;
        number = 26 * number + letter - 'A' + 1;
    }
    return number;
}

class SheetWriter {
public:
    /// With `marks_decimals`, 1.234 is written as 1.2340, whose point cannot set off thousands.
    SheetWriter(const SheetContext& context, bool marks_decimals)
        : context_(context), marks_decimals_(marks_decimals) {}

    void read(XmlTags tags) {
        for (size_t row = 0; tags.next();) {
            if (tags.name() != "row") continue;
            row = std::max(row + 1, leading_count(tags.attribute("r")));
            if (!tags.is_empty()) read_row(tags, row);
        }
    }

    /// Every line is as wide as the widest, and ends with a tab, so that even one column shows the separator.
    SheetText finish() {
        const std::string cells = cells_.take();
        SheetText sheet{.table_rows = table_rows_, .has_commas = has_commas_};
        sheet.text.reserve(cells.size() + lines_.size() * (width_ + 1));
        size_t start = 0;
        size_t last_row = 0;
        for (const auto [row, width, end] : lines_) {
            sheet.text.append(row - 1 - std::exchange(last_row, row), '\n');
            sheet.text.append(cells, start, end - start).append(width_ - width + 1, '\t') += '\n';
            start = end;
        }
        return sheet;
    }

private:
    struct Line {
        size_t row = 0;
        size_t width = 1;
        size_t end = 0;  ///< In `cells_`.
    };

    void read_row(XmlTags& tags, size_t row) {
        Line line{.row = row};
        Index values = 0;
        for (size_t column = 0; tags.next("row");) {
            if (tags.name() != "c") continue;
            column = std::max(column + 1, column_number(tags.attribute("r")));
            const std::string_view type = tags.attribute("t");
            const size_t style = leading_count(tags.attribute("s"));
            const std::string_view value = tags.is_empty() ? "" : read_value(tags, type);
            if (value.empty()) continue;
            width_ = std::max(width_, column);
            check_size(row, width_);
            cells_.add('\t', column - std::exchange(line.width, column));
            if (type.empty() || type == "n")
                write_number(value, style);
            else
                write_text(value);
            ++values;
        }
        if (values == 0) return;
        table_rows_ += values > 1;
        line.end = cells_.size();
        lines_.push_back(line);
    }

    std::string_view read_value(XmlTags& tags, std::string_view type) {
        std::string_view value;
        bool has_formula = false;
        while (tags.next("c")) {
            if (tags.name() == "v")
                value = tags.text();
            else if (tags.name() == "is")
                value = inline_text_ = rich_text(tags);
            else
                has_formula |= tags.name() == "f";
        }
        // A program that writes formulas does not compute them; Excel does, when it next saves the file.
        if (value.empty()) return has_formula && type != "str" ? "#UNCALCULATED" : "";
        if (type == "b") return value == "0" ? "FALSE" : "TRUE";
        if (type != "s") return value;
        if (leading_count(value) >= context_.strings.size()) throw damaged_file();
        return context_.strings[leading_count(value)];
    }

    void write_text(std::string_view value) {
        if (cells_.size() + value.size() > most_unpacked_bytes / 4)
            throw Refusal("too_large", "The file is too large: a sheet holds more than 250 MB of text.");
        has_commas_ |= value.contains(',') && read_number(value).exists();
        cells_.add('"');
        cells_.add_doubling_quotes(value);
        cells_.add('"');
    }

    void write_number(std::string_view value, size_t style) {
        const bool is_date = style < context_.is_date_style.size() && context_.is_date_style[style];
        // Excel stores 0.17 as 0.17000000000000001.
        const auto number =
            is_date || marks_decimals_ || value.size() > 15 ? parse_number(value) : std::nullopt;
        if (!number) return cells_.add(value);
        if (is_date)
            return cells_.add(date_text(*number - spreadsheet_1970 + (context_.counts_from_1904 ? 1462 : 0)));
        const std::string shortest = exact_text(*number);
        cells_.add(shortest);
        if (marks_decimals_ && is_missing(read_number(shortest).value(Custom::unknown))) cells_.add('0');
    }

    const SheetContext& context_;
    bool marks_decimals_;
    bool has_commas_ = false;
    std::string inline_text_;
    TextBuilder cells_;
    std::vector<Line> lines_;
    size_t width_ = 0;
    Index table_rows_ = 0;
};

}  // namespace

SheetText sheet_text(std::string_view xml, const SheetContext& context) {
    const auto write = [&](bool marks_decimals) {
        SheetWriter writer(context, marks_decimals);
        writer.read(XmlTags(xml));
        return writer.finish();
    };
    SheetText sheet = write(false);
    if (sheet.has_commas) sheet = write(true);
    return sheet;
}

std::string rich_text(XmlTags& tags) {
    std::string content;
    const std::string_view element = tags.name();
    if (tags.is_empty()) return content;
    while (tags.next(element)) {
        if (tags.name() == "t") content += tags.text();
        if (tags.name() != "rPh" || tags.is_empty()) continue;
        while (tags.next("rPh")) {
        }
    }
    // Excel escapes a carriage return in a way of its own.
    for (size_t place = 0; (place = content.find("_x000D_", place)) != std::string::npos;)
        content.replace(place, 7, "\r");
    return content;
}

}  // namespace restrata

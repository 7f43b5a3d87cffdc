#pragma once

#include "data/table.hpp"

namespace restrata {

/// Delimited text, and where its table lies in it.
struct FileText {
    std::string content;
    char separator = ',';
    size_t first_column = 0;  ///< Past an empty margin.
    Texts header;             ///< A cell for each column, as it was written.
    std::vector<size_t> row_starts;
};

/// The table in UTF-8 text whose cells are separated by commas, semicolons, tabs or bars. Titles above it,
/// totals and notes below it, and empty rows and columns are passed over.
/// `decimal_mark` settles numbers such as 1,234; if it is unknown, the rest of the file may.
Table read_delimited(std::string content, Custom decimal_mark = Custom::unknown);

}  // namespace restrata

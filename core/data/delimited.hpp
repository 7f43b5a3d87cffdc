#pragma once

#include "data/table.hpp"

namespace restrata {

/// The table in UTF-8 text whose cells are separated by commas, semicolons, tabs or bars. Titles above it,
/// totals and notes below it, and empty rows and columns are passed over.
/// `decimal_mark` settles numbers such as 1,234; if it is unknown, the rest of the file may.
Table read_delimited(std::string_view content, Custom decimal_mark = Custom::unknown);

}  // namespace restrata

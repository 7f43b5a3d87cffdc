// Row-level downloads: UTF-8, commas and decimal points. Text that a spreadsheet would run as a formula gets
// an apostrophe in front.
#pragma once

#include "data/table.hpp"

namespace restrata {

/// These columns, which are equally long, under their names. Numbers read back as the same doubles, dates are
/// as ISO writes them, and a missing value is an empty cell.
std::string csv_text(const std::vector<Column>& columns);

/// The table's rows with their cells as the file had them, whatever preparation has made of them; then its
/// derived columns, and the added ones, each with a value for each row of the table.
/// A column of the table that has the name of an added one gets "_input" after its own.
std::string rows_csv(const Table& table, const std::vector<Column>& added);

}  // namespace restrata

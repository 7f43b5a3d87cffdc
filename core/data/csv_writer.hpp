// Row-level downloads: UTF-8, commas, decimal points, ISO dates and empty cells for missing values.
// Numbers read back as the same doubles. Text that a spreadsheet would run as a formula gets an
// apostrophe in front.
#pragma once

#include "data/table.hpp"

namespace restrata {

/// These columns, which are equally long, under their names.
std::string csv_text(const std::vector<const Column*>& columns);

/// Every row and column of the table, then the added columns, each with a value for each row of the table.
/// A column of the table that has the name of an added one gets "_input" after its own.
std::string rows_csv(const Table& table, const std::vector<Column>& added);

}  // namespace restrata

// From a column's cells to its type. Nothing is guessed: what could mean two things stays unclear.
#pragma once

#include "data/spelling.hpp"

namespace restrata {

/// Stripped cells, one for each row.
using Cells = std::vector<std::string_view>;

/// Types a file's columns. What one column proves about the decimal mark or the order of day and month
/// settles the others. `usual` is the decimal mark where nothing proves one, and `stated` overrides both.
std::vector<Column> typed_columns(const Texts& names, std::vector<Cells> cells, Custom usual, Custom stated);

/// Decides the type of a column whose levels are its distinct cells.
void settle(Column& column);

/// The column with a level for each distinct value, whatever its type.
Column as_category(Column column);

/// Gives each level a new name. Levels with the same name merge, and those with none become missing.
void rename_levels(Column& column, const Texts& names);

/// Puts the levels in this order of their positions. Those that are not listed become missing.
void reorder_levels(Column& column, const Indices& order);

/// How many rows hold each level.
Indices level_counts(const Column& column);

/// Whether a level of an unclear column is one that causes the doubt.
bool is_doubtful(const Column& column, std::string_view level);

/// Whether a column of this name would identify patients: "id", "record_id", "PatientID", "MRN".
bool is_identifier_name(std::string_view name);

}  // namespace restrata

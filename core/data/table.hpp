#pragma once

#include <string>

#include "base/numbers.hpp"
#include "base/refusal.hpp"
#include "base/text.hpp"

namespace restrata {

enum class ColumnType {
    number,
    category,
    date,
    unclear,  ///< Cannot be used until the user answers a question, such as numbers beside "<0.1".
};

struct Column {
    std::string name;
    std::string label;  ///< From SPSS or Stata; often empty.
    ColumnType type = ColumnType::number;
    /// A number, a position in `levels`, or days since 1970. Blank cells are missing.
    Numbers values;
    Texts levels;
    /// The cells carried a percent sign, and `values` are as written: 17 for "17%".
    bool in_percent = false;
};

/// Rows that were left out for one reason.
struct Exclusion {
    std::string reason;  ///< Follows a count: "with no value in "age"".
    Index count = 0;
};

/// A cohort's typed columns, a row for each person. Where a lookup refuses, the refusal names `option`.
struct Table {
    std::vector<Column> columns;
    /// Each row's place in the file, counting the first data row as 1.
    Indices row_numbers;
    Texts preparation;                  ///< What was done to the data, a sentence for each step.
    std::vector<Exclusion> exclusions;  ///< Rows that preparation left out.
    Warnings warnings;                  ///< What every analysis of this table should point out.

    Index row_count() const { return std::ssize(row_numbers); }

    /// The position of the column with this name, in any letter case, or of "#4", the fourth.
    /// Refuses an unknown name, and asks about a repeated one.
    Index position(std::string_view reference, const std::string& option) const;

    /// The column, whatever its type; but asks the question of an unclear one.
    const Column& column(std::string_view reference, const std::string& option) const;

    /// The column, which must hold numbers. Says so if it holds dates or words.
    const Column& numbers(std::string_view reference, const std::string& option) const;

    /// The column as a category: distinct numbers become levels, in rising order. Refuses dates.
    Column categories(std::string_view reference, const std::string& option) const;
};

/// The position of the level that `typed` means, in any letter case ("1.0" means "1"), if there is one.
std::optional<Index> find_level(const Column& column, std::string_view typed);

/// The table as bytes for another worker. Columns that are not listed keep their names and places only.
std::string pack(const Table& table, const Indices& positions);
Table unpack(std::string_view bytes);

}  // namespace restrata

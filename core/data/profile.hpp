// What a column holds, and what in it deserves a second look.
#pragma once

#include "data/table.hpp"

namespace restrata {

struct ValueCount {
    std::string value;
    Index count = 0;
};

struct Profile {
    Index missing_count = 0;
    Index distinct = 0;
    /// Every value or level in order, if there are few and they are not each one person's own.
    std::vector<ValueCount> values;

    // The rest is for numbers and dates.
    double minimum = missing;  ///< With the maximum, one person's value: never for a report.
    double maximum = missing;
    double mean = missing;
    Numbers quartiles;
    Numbers edges;  ///< Of a histogram's bins, at round values. Each bin holds its lower edge.
    Indices counts;
};

Profile profile_of(const Column& column);

/// Whether people use this number to mean "missing": 9, 99, 999, 888, −9, −1 and their like.
bool is_customary_code(double value);

/// Those customary codes in a column of numbers that stand apart from its other values.
std::vector<ValueCount> likely_missing_codes(const Column& column);

/// Points out the likely missing codes in these columns.
Warnings missing_code_warnings(const Table& table, Indices positions);

/// The first column that is named like a patient identifier.
std::optional<Index> find_identifier(const Table& table);

/// Adds a warning if an identifier is on several rows.
void warn_of_repeats(Table& table);

}  // namespace restrata

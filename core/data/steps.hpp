// The kinds of preparation step. Each changes the table, and returns the sentence that says how.
#pragma once

#include "base/json.hpp"
#include "data/table.hpp"

namespace restrata {

// On one column's values: column_steps.cpp.
std::string change_type(Table& table, const Json& step);
std::string declare_missing(Table& table, const Json& step);
std::string declare_real(Table& table, const Json& step);
std::string recode(Table& table, const Json& step);
std::string order_levels(Table& table, const Json& step);
std::string set_date_order(Table& table, const Json& step);
std::string convert_unit(Table& table, const Json& step);

// On whole rows: row_steps.cpp.
std::string derive_follow_up(Table& table, const Json& step);
std::string keep_rows(Table& table, const Json& step);

/// The step's text under this key, stripped; empty if it has none.
std::string step_text(const Json& step, const char* key);
/// The step's list under this key, which is an array of texts or one text as typed in the command.
Texts step_list(const Json& step, const char* key);

/// Refuses a step's text unless it is one of the choices, and gives its position among them.
size_t step_choice(const Json& step, const char* key, const Texts& choices);

/// The number or date that `typed` means in a column of those; missing if it means none.
double typed_value(const Column& column, std::string_view typed);

/// The values in quotes, for a step's sentence. That goes into every report, so rare categories are only
/// counted.
Texts shareable_values(const Column& column, const Texts& typed);

}  // namespace restrata

// Changes that the user makes to a table. A step is JSON, so that a project can hold it and the command
// can replay it; wasm/reading/types.ts lists the kinds.
#pragma once

#include "base/json.hpp"
#include "data/table.hpp"

namespace restrata {

/// Applies the steps in order. Each adds one sentence to the table's `preparation`.
Table prepared(const std::shared_ptr<const Table>& source, const Json& steps);

/// Sixteen hexadecimal digits that change with any name or value, but not with the file's format.
std::string fingerprint(const Table& table);

}  // namespace restrata

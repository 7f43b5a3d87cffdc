// The largest table that we read. With its prepared copy and a file being read, it fits in Wasm's 4 GB.
#pragma once

#include "base/refusal.hpp"
#include "base/wording.hpp"

namespace restrata {

inline constexpr double most_rows = 5e6;
inline constexpr double most_columns = 2e4;
inline constexpr double most_cells = 5e7;
inline constexpr double most_unpacked_bytes = 1e9;

/// Refuses a table past the limits. Readers call it before they allocate, and as rows arrive.
inline void check_size(double rows, double columns) {
    if (rows <= most_rows && columns <= most_columns && rows * columns <= most_cells) return;
    throw Refusal(
        "too_large",
        text("The file is too large: it has at least {} and {}. The limits are {} rows, {} columns and "
             "{} cells. Export only the rows and columns that you need.",
             counted(rows, "row"), counted(columns, "column"), whole(most_rows), whole(most_columns),
             whole(most_cells)));
}

}  // namespace restrata

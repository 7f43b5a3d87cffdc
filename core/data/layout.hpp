// How delimited text is laid out, judged by its first records.
#pragma once

#include "data/typing.hpp"

namespace restrata {

struct Layout {
    char separator = ',';  ///< A line end, for a single column.
    size_t titles = 0;     ///< Records above the table, not counting empty ones.
    bool has_header = true;
};

/// Refuses text with nothing in it.
Layout find_layout(std::string_view content);

bool is_empty_record(const Cells& cells);

}  // namespace restrata

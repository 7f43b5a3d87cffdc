#pragma once

#include <nlohmann/json.hpp>

namespace restrata {

/// Keeps its keys in the order written. A missing number is written as null.
using Json = nlohmann::ordered_json;

}  // namespace restrata

#pragma once

#include "models/file/fields.hpp"
#include "models/risk_model.hpp"

namespace restrata {

/// The file's "inputs".
std::vector<Input> read_inputs(const Fields& file);

/// The file's "regression" and "groups", for a card that has its inputs.
ModelPointer read_regression(const Fields& file, ModelCard card);

/// Whether no two are alike in any letter case, and none is empty.
bool are_distinct_names(Texts names);

}  // namespace restrata

// The built-in models. Each equation is in published/, with its source.
#pragma once

#include "models/risk_model.hpp"

namespace restrata {

const std::vector<ModelPointer>& published_models();

/// By its name, in any letter case. Refuses an unknown one, naming `option`.
ModelPointer published_model(std::string_view name, const std::string& option);

}  // namespace restrata

#pragma once

#include "analyses/analysis.hpp"

namespace restrata {

/// Every analysis, in the order of the command's help.
const std::vector<AnalysisKind>& catalogue();

/// Refuses an unknown name.
const AnalysisKind& find_analysis(const std::string& name);

}  // namespace restrata

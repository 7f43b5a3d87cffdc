// Is the rule worth it? `estimates` are those of a `RuleProcedure`.
#pragma once

#include "analyses/tailor/strategies.hpp"

namespace restrata {

/// The answer.
Texts testing_verdict(const Strategies& strategies, const Estimates& estimates);

/// Where the rule was learnt here and cross-validated, the paper's figure stands beside ours.
Figures testing_figures(const Strategies& strategies, const Estimates& estimates);

/// Adds the strategies side by side, benefit against share tested, and the tailored reclassification table.
void report_strategies(Report& report, const Strategies& strategies, const Estimates& estimates,
                       const Estimates& traces);

}  // namespace restrata

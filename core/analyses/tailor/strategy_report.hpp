// Testing nobody, by the rule, by the old risk, or everybody. Estimates end in the strategy's name:
// "_tailored", "_near_cutoff", "_intermediate" or "_all".
#pragma once

#include "analyses/parts/comparison.hpp"
#include "procedures/testing_strategies.hpp"

namespace restrata {

/// Each strategy's NRI, net benefit and events prevented, against testing nobody; and the rule's "gain" in
/// NRI over testing everybody, and "gain_over_near_cutoff".
Measurements measure_strategies(const Comparison& comparison, const TestingStrategies& strategies,
                                const Outcome& outcome, std::optional<Random> random);

/// The paper's figures, for a rule that is held fixed: the NRI after "fixed_rule_", and "share_tested".
Measurements measure_fixed_rule(const Comparison& comparison, const TestingStrategies& strategies,
                                const Outcome& outcome);

/// The NRI as the rule widens, and as ever more people near a cut-off are tested.
Measurements trace_strategies(const Comparison& comparison, const TestingStrategies& strategies,
                              const Outcome& outcome);

/// The answer. Here and below, `estimates` holds what those three measured.
Texts testing_verdict(const TestingStrategies& strategies, const Estimates& estimates);

/// Where the rule was learnt here and cross-validated, the paper's figure stands beside ours.
Figures testing_figures(const TestingStrategies& strategies, const Estimates& estimates,
                        bool is_cross_validated);

/// Adds the strategies side by side, benefit against share tested, and the tailored reclassification table.
void report_strategies(Report& report, const Comparison& comparison, const TestingStrategies& strategies,
                       const Estimates& estimates);

}  // namespace restrata

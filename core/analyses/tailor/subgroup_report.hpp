// Who is reclassified: the profiles of van Giessen's Table 2, and how far their subgroups can be trusted.
#pragma once

#include "analyses/parts/cohort.hpp"
#include "models/testing_model.hpp"
#include "procedures/replicates.hpp"
#include "procedures/tailoring.hpp"
#include "procedures/testing_strategies.hpp"

namespace restrata {

/// "stability.A" to "stability.D": the agreement of a resample's subgroups with the cohort's.
Measurements measure_stability(const MovedGroups& cohort, const MovedGroups& resample);

/// Adds the profiles, as a table and a plot. The cohort's last variables are the traits, which `model` names.
void report_profiles(Report& report, const Cohort& cohort, const MovedGroups& groups, const Vector& old_risks,
                     const TestingModel& model);

/// What was done with people who moved and were then lost to follow-up, if there are any.
std::vector<Block> lost_movers(const Outcome& outcome, const TestingStrategies& strategies,
                               const TailoringOptions& options);

/// Adds silhouette, stability and importance for the groups that were clustered, and warns of unstable ones.
void report_cluster_quality(Report& report, const MovedGroups& groups, const std::vector<Input>& traits,
                            const Estimates& stability);

}  // namespace restrata

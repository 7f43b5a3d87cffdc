// Who is reclassified: the profiles of van Giessen's Table 2, and how far their subgroups can be trusted.
#pragma once

#include "analyses/parts/cohort.hpp"
#include "models/testing_model.hpp"
#include "procedures/replicates.hpp"
#include "procedures/tailoring.hpp"

namespace restrata {

/// "stability.A" to "stability.D": the agreement of a resample's subgroups with the cohort's.
Measurements measure_stability(const MovedGroups& cohort, const MovedGroups& resample);

/// Adds the profiles, as a table and a plot. `everyone` has the cohort's traits, which `model` names.
void report_profiles(Report& report, const MovedGroups& groups, const MixedRows& everyone,
                     const Vector& old_risks, const TestingModel& model);

/// Adds silhouette, stability and importance for the groups that were clustered, and warns of unstable ones.
void report_cluster_quality(Report& report, const MovedGroups& groups, const std::vector<Input>& traits,
                            const Estimates& stability);

}  // namespace restrata

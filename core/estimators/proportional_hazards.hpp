#pragma once

#include "estimators/cox.hpp"
#include "estimators/newton.hpp"

namespace restrata {

struct ChiSquaredTest {
    double statistic = missing;
    double degrees = 0;

    double p() const;
};

/// For each group of adjacent columns, with these widths, and then for all of them: the score test for
/// letting their coefficients change with 1 − Kaplan-Meier (Grambsch and Therneau 1994), as in R's cox.zph.
std::vector<ChiSquaredTest> test_proportional_hazards(const FollowUp& follow_up, const Design& design,
                                                      const Fit& fit, const Indices& widths, Ties ties);

}  // namespace restrata

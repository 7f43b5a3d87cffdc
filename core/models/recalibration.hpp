#pragma once

#include "measures/calibration.hpp"

namespace restrata {

/// Moves a model's risks to suit another cohort, keeping their order. Risks of 0 and 1 stay as they are.
struct Recalibration {
    Link link = Link::log_hazard;
    double intercept = 0;
    double slope = 1;

    Vector apply(const VectorView& risks) const;
};

enum class Recalibrate { level, level_and_slope };

/// Afterwards the mean risk equals the observed risk. Refuses a slope that is not positive.
Recalibration fit_recalibration(const Outcome& outcome, const VectorView& risks, Recalibrate what);

}  // namespace restrata

#include "models/recalibration.hpp"

#include "base/refusal.hpp"

namespace restrata {

Vector Recalibration::apply(const VectorView& risks) const {
    return from_link(link, (intercept + slope * to_link(link, risks).array()).matrix());
}

Recalibration fit_recalibration(const Outcome& outcome, const VectorView& risks, Recalibrate what) {
    const double slope = what == Recalibrate::level ? 1 : calibration_slope(outcome, risks).value;
    if (!(slope > 0)) {
        throw Refusal(
            "no_recalibration",
            "The slope cannot be recalibrated, because higher risks do not go with more events in this "
            "cohort. Recalibrate the level alone.",
            "recalibrate-how");
    }
    const double intercept = calibration_intercept(outcome, risks, slope);
    if (is_missing(intercept)) {
        throw Refusal("no_recalibration",
                      "These risks cannot be recalibrated: too many are exactly 0% or 100%.", "recalibrate");
    }
    return {calibration_link(outcome.kind()), intercept, slope};
}

}  // namespace restrata

// Decision curves (Vickers and Elkin 2006): true positives less weighted false positives, per person.
#pragma once

#include "measures/reclassification.hpp"

namespace restrata {

/// The net benefit of treating this group, out of `people`, at a risk threshold.
double net_benefit(const Observed& treated, double people, double threshold);

/// At each cut-off, the net benefit of treating those in the classes from there up.
Vector net_benefits(const Outcome& outcome, const Classes& classes, const Numbers& cutoffs);

}  // namespace restrata

// A reclassification table as a paper prints it: counts with rates, or tables of events and of non-events.
#pragma once

#include "base/random.hpp"
#include "measures/reclassification.hpp"
#include "report/options.hpp"

namespace restrata {

/// "counts", "rates", "events", "nonevents" and "classes".
Declarations typed_table_options();

/// Given counts with rates, its `events` are empty.
Reclassification read_table(const Options& options);

Texts read_class_names(const Options& options, Index count);

/// The same number of people drawn again, and then their events.
Reclassification redrawn(const Reclassification& table, Random& random);

}  // namespace restrata

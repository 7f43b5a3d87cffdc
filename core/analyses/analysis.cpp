#include "analyses/analysis.hpp"

namespace restrata {

Declarations resampling_options(int resamples) {
    return {{.name = "bootstrap",
             .kind = OptionKind::integer,
             .label = "Resamples",
             .help = "Bootstrap resamples, for intervals and the correction for optimism. 0 for none.",
             .fallback = exact_text(resamples),
             .minimum = 0,
             .maximum = 100000},
            {.name = "seed",
             .kind = OptionKind::integer,
             .label = "Seed",
             .help = "The same data, options and seed always give the same result.",
             .fallback = "1",
             .minimum = 0}};
}

}  // namespace restrata

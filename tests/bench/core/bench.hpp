// Jobs that time one step of the core, in a Wasm module compiled exactly as the product's is.
#pragma once

#include <functional>
#include <map>

#include "outcomes/outcome.hpp"
#include "procedures/predictors.hpp"

namespace restrata::bench {

/// A workload of workloads.R, in the file's order.
struct Workload {
    Texts names;
    Matrix values;

    Vector column(const std::string& name) const;
    /// The columns "time" and `event`, sorted.
    SortedOutcome outcome(double horizon = missing, const std::string& event = "event") const;
    /// The columns whose names start with "x", in this order of rows.
    Predictors predictors(const Indices& order) const;
};

/// Does the job once from the file's columns, sorting included, and returns a number that it found.
using Job = std::function<double(const Workload&)>;

/// A file declares a job with `const Registered cox("cox", [](const Workload& workload) { … });`.
struct Registered {
    Registered(const char* name, Job job);
};

}  // namespace restrata::bench

#pragma once

#include "models/term.hpp"
#include "support/reference.hpp"

namespace restrata::testing {

struct Formula {
    Study study;
    Variables variables;
    Terms terms;
};

/// The rows and terms of an R formula such as "Surv(time,death) ~ age + factor(edema) + log(pgr + 1)",
/// which may stand inside a reference entry's `method`. `levels` orders the levels of text columns.
Formula read_formula(const Table& table, const std::string& method, const Json& levels = Json::object(),
                     double horizon = missing);

/// The same for an entry's `data`, `method` and `factor_levels`.
Formula read_formula(const Json& entry);

}  // namespace restrata::testing

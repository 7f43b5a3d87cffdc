// From options to the traits that a testing rule may use, and how it is made.
#pragma once

#include "analyses/parts/cohort.hpp"
#include "procedures/tailoring.hpp"

namespace restrata {

/// "traits", and how subgroups and the rule are made from them.
Declarations rule_options();

/// The columns of "traits". A column with two values is a category. Refuses what is known only after the
/// test.
std::vector<Source> trait_sources(const Table& table, const Options& options);

TailoringOptions chosen_tailoring(const Table& table, const Options& options,
                                  std::span<const Variable> traits);

/// The members of the subgroups that "drop" names, in rising order.
Indices dropped_rows(const Options& options, const MovedGroups& groups);

/// How many decimals these values are recorded with, but no more than give their SD three digits.
Index recorded_decimals(const VectorView& values);

}  // namespace restrata

// A rule and its profiles are made for sharing, so they name no category that under five people hold.
#pragma once

#include "analyses/tailor/rule_traits.hpp"

namespace restrata {

/// Pools the levels that too few of these rows hold into `any_other`, with the next smallest if they are
/// still too few. A trait that is left with nothing else goes, with a warning. Says whether anything changed.
bool pool_rare_levels(Traits& traits, const Indices& rows);

}  // namespace restrata

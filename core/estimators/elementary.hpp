// exp and log for whole vectors, good to the last two bits. In Wasm, Eigen's own fall back on emulated
// instructions and take several times as long, and every fit spends much of its time here.
#pragma once

#include "base/numbers.hpp"

namespace restrata {

/// Each value is first held within ±700.
Vector exponentials(Vector values);

/// The values must be positive, finite and not subnormal.
Vector logarithms(Vector values);

}  // namespace restrata

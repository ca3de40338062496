#pragma once

#include "engine/support/quantity.hpp"

namespace kelso {

/// How far there is left to search, in plies.
using Depth = Quantity<struct DepthUnit>;

constexpr Depth operator""_ply(unsigned long long value) {
  return Depth(static_cast<int>(value));
}

inline constexpr Depth kMaxDepth = 120_ply;

/// No line is followed further from the root than this, extensions and jumps included.
inline constexpr int kMaxPly = 160;

}  // namespace kelso

#pragma once

#include <string_view>
#include <vector>

#include "engine/notation/pdn/fault.hpp"
#include "engine/notation/pdn/record.hpp"

namespace kelso::pdn {

inline constexpr int kMaxVariationDepth = 256;

/// Reads the moves, comments and variations that follow a record's tags, and checks each move.
/// Throws a Fault at the first error, and adds lesser ones to `warnings`.
Line parse_moves(std::string_view text, const Position& start, CaptureRule rule,
                 std::vector<Fault>& warnings);

}  // namespace kelso::pdn

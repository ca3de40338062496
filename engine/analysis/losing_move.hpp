#pragma once

#include "engine/analysis/review.hpp"

namespace kelso::analysis {

/// Tries to replace the estimate of the move that lost by a proof: the position after it is lost,
/// as are all the loser's later ones, and the position before it is not. `review` has every move.
void prove_losing_move(Review& review, const Engine& engine, const pdn::Record& record,
                       const SearchLimits& limits, const SearchControl& control);

}  // namespace kelso::analysis

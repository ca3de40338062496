#pragma once

#include <string>
#include <vector>

#include "engine/board/game.hpp"
#include "engine/proof/strategy.hpp"

namespace kelso::proof {

/// A claim about a game's current position, with all that it takes to check it.
struct Proof {
  std::string title;
  Game game{Position::start()};

  /// Play stops at the positions of up to so many pieces that the tables settle.
  int table_pieces = 0;

  /// Their goals are the claim: one side wins, or one side does not lose, or neither loses.
  std::vector<Strategy> strategies;
};

}  // namespace kelso::proof

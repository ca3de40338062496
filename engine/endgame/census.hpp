#pragma once

#include <cstdint>

#include "engine/endgame/index.hpp"

namespace kelso::endgame {

/// What a matchup holds, jumps included.
struct Census {
  std::uint64_t wins = 0;
  std::uint64_t draws = 0;
  std::uint64_t losses = 0;

  /// Draws that would be wins if the next capture or man move could wait for more than 80 plies.
  std::uint64_t spoiled_wins = 0;

  /// The most plies that a win needs up to its next capture or man move, and one such position.
  std::uint64_t longest_win = 0;
  Index longest_win_index = 0;

  std::uint64_t positions() const { return wins + draws + losses; }

  friend bool operator==(const Census&, const Census&) = default;
};

}  // namespace kelso::endgame

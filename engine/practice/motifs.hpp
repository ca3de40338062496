#pragma once

#include <span>
#include <vector>

#include "engine/practice/exercise.hpp"

// What a move does on the board, as a teacher would name it.

namespace kelso::practice {

/// The enemy pieces that the side which has just moved could jump, if it could move again.
Bitboard threatened_pieces(const Position& after_move);

/// Whether the side to move has pieces, and no move but those that put one where it is jumped.
bool is_blocked(const Position& position);

/// The pieces that each side takes in `line`, up to where the jumping first stops.
struct Trade {
  int given = 0;
  int taken = 0;
  std::size_t plies = 0;
};
Trade opening_trade(const Position& position, std::span<const Move> line);

/// The themes of a puzzle. `line` is its solution and the play that is expected after it.
std::vector<Theme> themes_of(const Exercise& puzzle, std::span<const Move> line);

}  // namespace kelso::practice

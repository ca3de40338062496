#pragma once

#include "engine/board/position.hpp"
#include "engine/support/random.hpp"

namespace kelso {

/// Pieces on random squares, and a random side to move. No man stands where it would be crowned.
Position random_board(Random& random, int black_pieces, int white_pieces, double king_chance);

}  // namespace kelso

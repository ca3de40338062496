#pragma once

#include <cstdint>
#include <vector>

#include "bench/random_board.hpp"
#include "engine/board/game.hpp"
#include "engine/support/random.hpp"

namespace kelso::test {

using kelso::random_board;

/// A board of any size, often crowded with kings.
Position random_board(Random& random);

/// Random moves from the start, until the game ends or has `max_plies`.
Game random_game(Random& random, int max_plies, CaptureRule rule = CaptureRule::Free);

/// Half of them random boards, and half from played games.
std::vector<Position> varied_positions(std::uint64_t seed, int count);

}  // namespace kelso::test

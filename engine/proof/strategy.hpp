#pragma once

#include <cstddef>
#include <unordered_map>

#include "engine/board/position.hpp"
#include "engine/endgame/wdl.hpp"

namespace kelso::proof {

struct PositionHash {
  std::size_t operator()(const Position& position) const {
    return static_cast<std::size_t>(position.key());
  }
};

/// How one side gets at least `goal` from a game, whatever the other does. Play by it goes on until
/// the game ends or a table settles it.
///
/// A strategy for a draw may go round in circles. One for a win never does, meets no position that
/// the game has had twice, and keeps every run of quiet plies within the 80-ply rule.
struct Strategy {
  Side prover = Side::Black;
  Wdl goal = Wdl::Draw;

  /// The prover's move wherever it is to move, forced moves included.
  std::unordered_map<Position, Move, PositionHash> moves;
};

}  // namespace kelso::proof

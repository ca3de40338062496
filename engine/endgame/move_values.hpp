#pragma once

#include <optional>
#include <vector>

#include "engine/endgame/tablebase.hpp"

// What people are told of the moves in an ending, beyond what it takes to play them.

namespace kelso {

/// Each is for the side that plays the move.
struct MoveValue : RankedMove {
  /// The plies to the end of a win or a loss, this move included. Nothing if that is not known, or
  /// if the game's history would draw the best line.
  std::optional<int> plies_to_end;

  /// What a drawn move would be without the 80-ply rule, if it is known to be a win or a loss.
  std::optional<Wdl> spoiled;
};

enum class EndDistances : std::uint8_t {
  Skip,  ///< For a player who cannot spare the time that distance_to_end() may take.
  Find,
};

/// Adds to what rank_moves() gave for `game`. Moves of one value have their plies to the end all or
/// none, and are then in that order.
std::vector<MoveValue> move_values(const Tablebase& tablebase, const Game& game,
                                   const std::vector<RankedMove>& ranked,
                                   EndDistances distances = EndDistances::Find);

}  // namespace kelso

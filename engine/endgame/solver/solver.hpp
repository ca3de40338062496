#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "engine/endgame/slice.hpp"
#include "engine/endgame/solver/work_table.hpp"

namespace kelso::endgame {

/// What a matchup holds, jumps included.
struct Census {
  std::uint64_t wins = 0;
  std::uint64_t draws = 0;
  std::uint64_t losses = 0;

  /// Draws that would be wins if the next capture or man move were allowed more than 80 plies.
  std::uint64_t spoiled_wins = 0;

  /// The most plies that a win needs before its next capture or man move, and one such position.
  int longest_win = 0;
  Position longest_win_position{};
};

struct SolvedTable {
  Matchup matchup;
  std::vector<std::uint8_t> work_bytes;  ///< See WorkTable.

  /// By TableIndex: Outcome::plies for each win that needs more than one, and otherwise 0.
  std::vector<std::uint8_t> win_plies;
  Census census;
};

/// Solves each matchup of `slice` under the 80-ply rule. `tables` holds the slice's dependencies,
/// and gains views of the result. `on_progress` is told the fraction done.
std::vector<SolvedTable> solve(const Slice& slice, WorkTables& tables,
                               const std::function<void(double)>& on_progress);

}  // namespace kelso::endgame

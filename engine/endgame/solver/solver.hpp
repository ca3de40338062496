#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "engine/endgame/census.hpp"
#include "engine/endgame/slice.hpp"
#include "engine/endgame/solver/bit_matrix.hpp"
#include "engine/endgame/solver/work_table.hpp"

namespace kelso::endgame {

/// The progress files leave out wins of this many plies or fewer, which a probe quickly finds.
inline constexpr int kShallowPlies = 2;

enum class Detail : std::uint8_t {
  ForFiles,  ///< Keep the plies of the wins that are not shallow.
  AllPlies,  ///< Keep those of every win and loss of more than one ply.
};

/// All that is known of one matchup. Except for the work table, it is in the order of TableIndex.
struct SolvedTable {
  SolvedTable(Matchup of, Detail wanted);

  Wdl value(Index index) const {
    if (test_bit(wins, index)) return Wdl::Win;
    return test_bit(losses, index) ? Wdl::Loss : Wdl::Draw;
  }

  Matchup matchup;
  Detail detail;
  Census census;
  std::vector<std::uint8_t> work_bytes;  ///< See WorkTable.
  std::vector<std::uint8_t> plies;       ///< Outcome::plies where it is kept, and otherwise 0.
  std::vector<Word> wins;
  std::vector<Word> losses;

  /// What the value file must hold: the positions in which neither side has a jump.
  std::vector<Word> calm;

  /// What the progress file must hold: the wins that are not shallow, and the positions that are
  /// not wins in which only the opponent has a jump.
  std::vector<Word> needs_plies;
};

/// Solves each matchup of `slice` under the 80-ply rule. `tables` holds the slice's dependencies,
/// and gains views of the result. `on_progress` is told the fraction done.
std::vector<SolvedTable> solve(const Slice& slice, WorkTables& tables, Detail detail,
                               const std::function<void(double)>& on_progress);

/// An upper estimate in bytes, without the dependencies, which are only read.
std::uint64_t memory_to_solve(const Slice& slice);

}  // namespace kelso::endgame

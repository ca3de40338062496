#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

#include "engine/board/game.hpp"
#include "engine/endgame/census.hpp"
#include "engine/endgame/format/run_log.hpp"
#include "engine/endgame/slice.hpp"
#include "engine/endgame/solver/raw_wdl.hpp"

namespace kelso::endgame {

/// The DTZ files leave out wins of this many plies or fewer, which a probe quickly finds.
inline constexpr int kShallowDtz = 2;

struct SolveOptions {
  bool keeps_all_dtz = false;

  /// Under a shorter rule, small endings are spoiled too, and can stand in for large ones.
  int quiet_ply_limit = kQuietPlyLimit;
};

/// All that is known of one matchup. The runs are in the order of MatchupIndex.
struct SolvedMatchup {
  SolvedMatchup(Matchup of, const SolveOptions& options);

  Matchup matchup;
  Census census;
  std::vector<std::uint8_t> raw_bytes;  ///< See RawShape.
  std::vector<SpoiledEntry> spoiled;

  /// For the WDL file: the positions in which neither side has a jump.
  RunLog wdl;

  /// For the DTZ file: the wins that are not shallow, and the positions that are not wins in which
  /// only the opponent has a jump.
  RunLog dtz;

  /// On request, by index: the plies of every win and loss of more than one, and otherwise 0.
  std::vector<std::uint8_t> all_dtz;
};

/// Solves each matchup of `slice` by retrograde analysis, with and without the 80-ply rule. `raw`
/// holds the slice's dependencies, and gains views of the result. `on_progress` is told the
/// fraction done.
std::vector<SolvedMatchup> solve(const Slice& slice, RawWdlSet& raw, const SolveOptions& options,
                                 const std::function<void(double)>& on_progress);

/// An upper estimate in bytes, without the dependencies, which are only read.
std::uint64_t memory_to_solve(const Slice& slice, const SolveOptions& options = {});

}  // namespace kelso::endgame

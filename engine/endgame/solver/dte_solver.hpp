#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "engine/endgame/index.hpp"
#include "engine/endgame/slice.hpp"

// The distance to the end (DTE) of a win or a loss: the plies until the loser has no move, with no
// draw rule.

namespace kelso::endgame {

/// A position's value and DTE in a byte, which is higher the better it is to move there. A win in
/// N plies is (N + 1) / 2, and a loss in N is 255 - N / 2.
using DteCode = std::uint8_t;

/// Two pieces on one square, which is where a blocked step leads.
inline constexpr DteCode kImpossibleCode = 0;
inline constexpr DteCode kDrawnCode = 128;
inline constexpr DteCode kLostCode = 255;

/// Up to so many pieces every distance fits into a code, and a slice into memory.
inline constexpr int kMaxDtePieces = 6;

/// The code of a position whose best move leads to `best`, or a vector of them.
template <class Codes>
constexpr Codes code_before(Codes best) {
  return static_cast<Codes>(~best + (best >> 7));
}

/// Nothing for a draw. The plies are odd for a win, and even for a loss.
constexpr std::optional<int> plies_of(DteCode code) {
  if (code == kDrawnCode) return std::nullopt;
  return code < kDrawnCode ? 2 * code - 1 : 2 * (kLostCode - code);
}

/// The codes of whole matchups, uncompressed and in the order of MatchupIndex.
class DteTables {
 public:
  /// Adds `matchup`, with every position impossible.
  std::vector<DteCode>& add(Matchup matchup);

  /// Gives back the memory of a matchup that will not be asked about again.
  void release(Matchup matchup) { tables_.at(matchup).codes = std::vector<DteCode>(); }

  const std::vector<DteCode>& codes(Matchup matchup) const { return by_matchup_[matchup]->codes; }

  /// The place of a position among the codes of its matchup, which must be here.
  const DteCode* find(const Placements& at) const {
    const Table& table = *by_matchup_[at.matchup()];
    return &table.codes[static_cast<std::size_t>(table.index.of(at))];
  }

  DteCode code(const Position& position) const {
    return position.mover() == 0 ? kLostCode : *find(Placements::of(position));
  }

  /// The code of a position with a jump, from those of fewer pieces.
  DteCode code_by_jumps(const Position& position) const;

 private:
  struct Table {
    MatchupIndex index;
    std::vector<DteCode> codes;
  };

  std::map<Matchup, Table> tables_;
  MatchupMap<Table> by_matchup_;
};

/// Adds the matchups of `slice` to `tables`, which has its dependencies. `on_progress` is told the
/// fraction done. After an exception, their codes are unfinished.
void solve_dte(const Slice& slice, DteTables& tables,
               const std::function<void(double)>& on_progress);

}  // namespace kelso::endgame

#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "engine/endgame/tablebase.hpp"
#include "engine/search/result.hpp"

namespace kelso {

/// A root position whose value the tablebase has, but no distance: another engine's tables, or
/// ours without their DTZ files. The tablebase says which moves keep the value, and the search must
/// find the way to a smaller ending.
class ValueRoot {
 public:
  /// Nothing if the position's value is not known, no move is known to keep it, or `must_stop`.
  static std::optional<ValueRoot> of(const Tablebase& tablebase, const Game& game,
                                     const MoveList& moves, const std::function<bool()>& must_stop);

  /// The moves that may be among the best `line_count`.
  MoveList candidates(int line_count) const;

  /// Replaces the search's estimates with the values.
  void correct(SearchResult& result) const;

 private:
  struct ValuedMove {
    Move move;
    std::optional<Wdl> value;
  };

  std::vector<ValuedMove> moves_;  // The best first, and the unknown last.
};

}  // namespace kelso

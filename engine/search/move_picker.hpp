#pragma once

#include <algorithm>
#include <array>

#include "engine/board/move.hpp"
#include "engine/search/history.hpp"
#include "engine/search/transposition_table.hpp"

namespace kelso {

/// Hands out a position's moves, the likeliest first. The table's move usually ends the search of
/// a position, so the others are not rated until it has failed to.
class MovePicker {
 public:
  struct Pick {
    MoveIndex index;
    int rating;
  };

  MovePicker(const Position& position, Move previous, const MoveList& moves, const History& history,
             MoveIndex first)
      : position_(position),
        previous_(previous),
        moves_(moves),
        history_(history),
        first_(first < moves.size() ? first : kNoMoveIndex) {}

  /// May be called once for each move.
  Pick next() {
    const int turn = picked_++;
    if (turn == 0 && first_ != kNoMoveIndex) return {first_, 0};
    if (!rated_) rate_moves();
    // A key holds the rating above the index, so a plain maximum finds both without a branch.
    int best = kTaken;
    for (int index = 0; index < moves_.size(); ++index) best = std::max(best, keys_[index]);
    keys_[best & kIndexMask] = kTaken;
    return {best & kIndexMask, best >> kIndexBits};
  }

 private:
  static constexpr int kIndexBits = 7;
  static constexpr int kIndexMask = (1 << kIndexBits) - 1;
  static constexpr int kTaken = -(1 << 30);

  void rate_moves() {
    for (int index = 0; index < moves_.size(); ++index) {
      keys_[index] = rate(moves_[index]) * (1 << kIndexBits) + index;
    }
    if (first_ != kNoMoveIndex) keys_[first_] = kTaken;
    rated_ = true;
  }

  int rate(Move move) const {
    if (!move.is_jump()) return history_.rating(position_, previous_, move);
    return 3 * count(move.captured()) + count(move.captured() & position_.kings());
  }

  const Position& position_;
  Move previous_;
  const MoveList& moves_;
  const History& history_;
  MoveIndex first_;
  int picked_ = 0;
  bool rated_ = false;
  std::array<int, kMaxMoves> keys_;
};

}  // namespace kelso

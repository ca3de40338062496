#pragma once

#include "bench/match/limit.hpp"

namespace kelso::match {

/// One player's clock.
class Clock {
 public:
  explicit Clock(const TimeControl& control)
      : control_(control), left_(control.base), moves_to_go_(control.moves) {}

  Duration left() const { return left_; }
  Duration increment() const { return control_.increment; }

  /// The moves until more time is granted, or 0 if none will be.
  int moves_to_go() const { return moves_to_go_; }

  /// Charges a move. An overrun that the referee has let pass is not carried forward.
  void punch(Duration used) {
    left_ = (used < left_ ? left_ - used : Duration{}) + control_.increment;
    if (moves_to_go_ == 0) return;
    if (--moves_to_go_ == 0) {
      left_ += control_.base;
      moves_to_go_ = control_.moves;
    }
  }

 private:
  TimeControl control_;
  Duration left_;
  int moves_to_go_;
};

}  // namespace kelso::match

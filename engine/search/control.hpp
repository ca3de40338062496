#pragma once

#include <atomic>
#include <chrono>

namespace kelso {

/// The handle by which other threads steer one search. It may be used before the search starts.
class SearchControl {
 public:
  using Clock = std::chrono::steady_clock;

  /// Makes the search return as soon as it has a move.
  void stop() { stopped_ = true; }
  bool is_stopped() const { return stopped_; }

  /// Marks the search as on the opponent's time: its time limits wait for ponder_hit().
  void start_pondering() { hit_time_ = Clock::time_point::max(); }
  bool is_pondering() const { return hit_time() == Clock::time_point::max(); }

  /// The opponent has played the expected move, so our clock runs from now.
  void ponder_hit() {
    if (is_pondering()) hit_time_ = Clock::now();
  }

  /// When our clock started, which is in the far past for a search that never pondered.
  Clock::time_point hit_time() const { return hit_time_; }

 private:
  std::atomic<bool> stopped_ = false;
  std::atomic<Clock::time_point> hit_time_ = Clock::time_point::min();
};

}  // namespace kelso

#pragma once

#include <chrono>
#include <optional>

#include "engine/endgame/tablebase.hpp"

namespace kelso {

/// Large tables may not fit in memory, and then a probe can wait for the disk as long as thousands
/// of nodes take. This keeps such waits to a small share of one thread's timed search.
class DiskBudget {
 public:
  using Clock = std::chrono::steady_clock;

  /// Tables of up to so many pieces are small enough to stay in memory.
  static constexpr int kPiecesInMemory = 6;

  explicit DiskBudget(Clock::time_point started = {}) : started_(started) {}

  /// How a probe may go at this time, or nothing if there should be none. What was loaded once may
  /// have been dropped since, so even that has a limit.
  std::optional<Fetch> allowance(Clock::time_point now) const {
    if (8 * waited_ <= now - started_) return Fetch::FromDisk;
    return 6 * waited_ <= now - started_ ? std::optional(Fetch::IfLoaded) : std::nullopt;
  }

  /// Returns whether the probe had to wait.
  bool charge(Clock::duration probe) {
    const bool has_waited = probe > std::chrono::microseconds(25);
    if (has_waited) waited_ += probe;
    return has_waited;
  }

 private:
  Clock::time_point started_;
  Clock::duration waited_{};
};

}  // namespace kelso

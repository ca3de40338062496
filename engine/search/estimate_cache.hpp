#pragma once

#include <array>
#include <cstdint>

#include "engine/board/position.hpp"
#include "engine/eval/score.hpp"

namespace kelso {

/// One thread's recent evaluations. Moves transpose so often in checkers that many leaves have
/// been seen a moment before. A larger one would lose more to slow memory than it saves.
class EstimateCache {
 public:
  template <class Evaluate>
  Score find_or(Key key, Evaluate evaluate) {
    const auto bits = static_cast<std::uint64_t>(key);
    std::uint64_t& entry = entries_[bits % entries_.size()];
    if ((entry ^ bits) > kScoreMask)
      entry = (bits & ~kScoreMask) | (evaluate().value() & kScoreMask);
    return Score(static_cast<std::int16_t>(entry));
  }

  void prefetch(Key key) const {
    __builtin_prefetch(&entries_[static_cast<std::uint64_t>(key) % entries_.size()]);
  }

  void clear() { entries_.fill(0); }

 private:
  static constexpr std::uint64_t kScoreMask = 0xFFFF;

  std::array<std::uint64_t, 1 << 17> entries_{};
};

}  // namespace kelso

#pragma once

#include <array>
#include <cstdint>

#include "engine/board/position.hpp"
#include "engine/eval/score.hpp"

namespace kelso {

/// One thread's recent evaluations. Moves transpose so often in checkers that many leaves have
/// been seen a moment before. It is small enough to stay in the processor's cache.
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

  void clear() { entries_ = {}; }

 private:
  static constexpr std::uint64_t kScoreMask = 0xFFFF;

  std::array<std::uint64_t, 1 << 14> entries_{};
};

}  // namespace kelso

#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/board/bitboard.hpp"

namespace kelso::endgame {

/// Every set of so many kings, by rank, and the sets that one step makes of each.
class KingSets {
 public:
  explicit KingSets(int kings);

  std::uint32_t size() const { return static_cast<std::uint32_t>(sets_.size()); }
  Bitboard operator[](std::uint32_t rank) const { return sets_[rank]; }
  std::span<const std::uint32_t> steps(std::uint32_t rank) const {
    return {steps_.data() + first_step_[rank], steps_.data() + first_step_[rank + 1]};
  }

 private:
  std::vector<Bitboard> sets_;
  std::vector<std::uint32_t> steps_;
  std::vector<std::uint32_t> first_step_{0};
};

}  // namespace kelso::endgame

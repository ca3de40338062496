#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "engine/endgame/material.hpp"

namespace kelso::endgame {

/// The order in which the solver keeps one side's placements. They are grouped in stages by the
/// total of the men's rows, so that a king's step stays in its stage and a man's step goes to the
/// next one. Within a stage, each set of men has a slot for each set of kings.
class StageLayout {
 public:
  struct Stage {
    std::size_t first_slot = 0;  ///< A multiple of 8, so that a stage's bits are whole bytes.
    std::size_t slots = 0;
    std::vector<Bitboard> men;
  };

  explicit StageLayout(Material material);

  /// Counts the slots without listing the sets of men, so that a build is planned at once.
  static std::size_t slots_of(Material material);

  Material material() const { return material_; }
  std::size_t slots() const { return slots_; }

  /// The most advanced first, which is the order of solving.
  const std::vector<Stage>& stages() const { return stages_; }

  std::size_t slot(const Placement& placement) const {
    return first_slot_of_men_[placement.men.rank - first_men_rank_] + placement.kings.rank;
  }

 private:
  Material material_;
  std::uint32_t first_men_rank_;
  std::size_t slots_ = 0;
  std::vector<Stage> stages_;
  std::vector<std::size_t> first_slot_of_men_;
};

}  // namespace kelso::endgame

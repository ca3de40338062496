#pragma once

#include <span>
#include <vector>

#include "engine/endgame/solver/king_sets.hpp"
#include "engine/endgame/solver/slot_masks.hpp"
#include "engine/endgame/solver/stage_layout.hpp"

namespace kelso::endgame {

/// Some sets of men of one stage, each with every set of kings. Two tiles make a block, and are
/// small enough for that to stay in the processor's cache, unless the kings alone are too many.
struct Tile {
  static constexpr std::size_t kWantedSlots = 1024;

  std::size_t first_slot;
  std::span<const OwnPieces> slots;
  const KingSets& king_sets;
  std::vector<RankedSet> men;
  SlotMasks masks;

  std::size_t bytes() const { return (slots.size() + 7) / 8; }
};

/// One side's material, with all that the solver needs to know of it.
struct SolverSide {
  explicit SolverSide(Material of);
  SolverSide(const SolverSide&) = delete;
  SolverSide& operator=(const SolverSide&) = delete;

  Material material;
  KingSets king_sets;
  std::vector<OwnPieces> slots;  ///< As in a StageLayout.
  std::vector<Tile> tiles;       ///< In the order of solving.
};

}  // namespace kelso::endgame

#include "engine/endgame/solver/solver_side.hpp"

#include <algorithm>

namespace kelso::endgame {

SolverSide::SolverSide(Material of) : material(of), king_sets(of.kings) {
  const StageLayout layout(material);
  const std::size_t men_in_tile = std::max<std::size_t>(Tile::kWantedSlots / king_sets.size(), 1);
  slots.resize(layout.slots());
  for (const StageLayout::Stage& stage : layout.stages()) {
    std::size_t slot = stage.first_slot;
    for (std::span<const Bitboard> left = stage.men; !left.empty();) {
      const std::size_t first_slot = slot;
      std::vector<RankedSet> men;
      for (; !left.empty() && men.size() < men_in_tile; left = left.subspan(1)) {
        men.push_back(ranked(left.front()));
        for (std::uint32_t rank = 0; rank < king_sets.size(); ++rank)
          slots[slot++] = {left.front(), king_sets[rank]};
      }
      const auto own = std::span(slots).subspan(first_slot, slot - first_slot);
      tiles.push_back({first_slot, own, king_sets, std::move(men), SlotMasks(own)});
    }
  }
}

}  // namespace kelso::endgame

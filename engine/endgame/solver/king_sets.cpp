#include "engine/endgame/solver/king_sets.hpp"

#include "engine/board/move_generation.hpp"
#include "engine/endgame/combinations.hpp"

namespace kelso::endgame {

KingSets::KingSets(int kings) {
  for (std::uint32_t rank = 0; rank < binomial(kSquareCount, kings); ++rank) {
    const Bitboard set = sets_.emplace_back(set_of({rank, kings}));
    const Position alone(Side::Black, set, 0, set);
    for_each_step(alone,
                  [&](Move step) { steps_.push_back(ranked(alone.after(step).kings()).rank); });
    first_step_.push_back(static_cast<std::uint32_t>(steps_.size()));
  }
}

}  // namespace kelso::endgame

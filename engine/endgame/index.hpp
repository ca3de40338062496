#pragma once

#include <cstdint>
#include <optional>

#include "engine/endgame/army.hpp"

namespace kelso::endgame {

using Index = std::uint64_t;

/// Numbers the positions of a matchup. The four sets of pieces are ranked apart and the ranks are
/// the digits of the index, so it takes no time to compute, at the price of numbers that put two
/// pieces on one square. Compression makes those cost next to nothing.
class TableIndex {
 public:
  constexpr explicit TableIndex(Matchup matchup)
      : matchup_(matchup),
        first_mover_men_(matchup.mover.first_men_rank()),
        first_opponent_men_(matchup.opponent.first_men_rank()),
        opponent_men_sets_(matchup.opponent.men_sets()),
        mover_king_sets_(matchup.mover.king_sets()),
        opponent_king_sets_(matchup.opponent.king_sets()) {}

  constexpr Index size() const {
    return matchup_.mover.men_sets() * opponent_men_sets_ * mover_king_sets_ * opponent_king_sets_;
  }

  constexpr Index of(const Placements& at) const {
    const Index men = (at.mover.men.rank - first_mover_men_) * opponent_men_sets_ +
                      (at.opponent.men.rank - first_opponent_men_);
    return (men * mover_king_sets_ + at.mover.kings.rank) * opponent_king_sets_ +
           at.opponent.kings.rank;
  }

  /// The position with Black to move, unless `index` puts two pieces on one square.
  std::optional<Position> position(Index index) const;

 private:
  Matchup matchup_;
  Index first_mover_men_;
  Index first_opponent_men_;
  Index opponent_men_sets_;
  Index mover_king_sets_;
  Index opponent_king_sets_;
};

}  // namespace kelso::endgame

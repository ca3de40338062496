#pragma once

#include <compare>
#include <cstdint>
#include <vector>

#include "engine/board/position.hpp"
#include "engine/endgame/combinations.hpp"

// Each side's pieces are described as that side sees them, with its men moving up from row 0. A
// position is then the mover's placement and the opponent's, and colours do not matter.

namespace kelso::endgame {

inline constexpr int kMaxPieces = 8;

/// Endings of this many pieces or more are cut up by the row of each side's leading man.
inline constexpr int kFewestCutPieces = 7;

/// No ending of fewer pieces has a win that the 80-ply rule spoils.
inline constexpr int kFewestSpoiledPieces = 6;

/// The rows on which a man can stand.
inline constexpr int kManRows = 7;
inline constexpr int kAnyRow = kManRows;

/// One side's material.
struct Material {
  int men = 0;
  int kings = 0;
  int lead_row = kAnyRow;  ///< The row of its most advanced man.

  static constexpr int kIdCount = kMaxPieces * kMaxPieces * (kAnyRow + 1);

  constexpr int pieces() const { return men + kings; }
  constexpr int id() const { return (lead_row * kMaxPieces + men) * kMaxPieces + kings; }

  /// The ranks of its sets of men are consecutive.
  constexpr std::uint32_t first_men_rank() const {
    return lead_row == kAnyRow ? 0 : binomial(4 * lead_row, men);
  }
  constexpr std::uint32_t men_sets() const {
    return binomial(4 * (lead_row == kAnyRow ? kManRows : lead_row + 1), men) - first_men_rank();
  }
  constexpr std::uint32_t king_sets() const { return binomial(kSquareCount, kings); }

  friend constexpr auto operator<=>(Material, Material) = default;
};

/// Where one side's pieces stand.
struct Placement {
  RankedSet men;
  RankedSet kings;

  [[gnu::always_inline]] static Placement of(Bitboard men, Bitboard kings,
                                             Side owner = Side::Black) {
    return {ranked(men, owner), ranked(kings, owner)};
  }

  constexpr int pieces() const { return men.size + kings.size; }

  /// Its material in an ending of `all_pieces`.
  constexpr Material material(int all_pieces) const {
    Material material{men.size, kings.size};
    if (all_pieces >= kFewestCutPieces && men.size > 0) [[unlikely]] {
      material.lead_row = 0;
      while (binomial(4 * material.lead_row + 4, men.size) <= men.rank) ++material.lead_row;
    }
    return material;
  }
};

/// The positions in which a side with one material is to move against a side with another.
struct Matchup {
  Material mover;
  Material opponent;

  constexpr int pieces() const { return mover.pieces() + opponent.pieces(); }
  constexpr int id() const { return mover.id() * Material::kIdCount + opponent.id(); }
  constexpr Matchup reversed() const { return {opponent, mover}; }

  friend constexpr auto operator<=>(Matchup, Matchup) = default;
};

/// Finds something by its matchup, in the time of a probe.
template <class T>
class MatchupMap {
 public:
  void add(Matchup matchup, const T* item) {
    places_[matchup.id()] = static_cast<std::uint16_t>(items_.size());
    items_.push_back(item);
  }

  /// Null if there is none.
  const T* operator[](Matchup matchup) const { return items_[places_[matchup.id()]]; }

 private:
  std::vector<std::uint16_t> places_ =
      std::vector<std::uint16_t>(Material::kIdCount * Material::kIdCount);
  std::vector<const T*> items_{nullptr};
};

/// A position as the tablebase sees it.
struct Placements {
  Placement mover;
  Placement opponent;

  /// `position` has at most kMaxPieces.
  [[gnu::always_inline]] static Placements of(const Position& position) {
    const Bitboard kings = position.kings();
    const Side side = position.side_to_move();
    return {
        Placement::of(position.mover() & ~kings, position.mover() & kings, side),
        Placement::of(position.opponent() & ~kings, position.opponent() & kings, opposite(side))};
  }

  [[gnu::always_inline]] constexpr Matchup matchup() const {
    const int pieces = mover.pieces() + opponent.pieces();
    return {mover.material(pieces), opponent.material(pieces)};
  }
};

}  // namespace kelso::endgame

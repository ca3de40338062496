#pragma once

#include "engine/board/move_generation.hpp"

// Which steps give nothing away. Games are decided by who runs out of these first.

namespace kelso {

/// The squares on which the mover could jump a piece, if one stood there.
constexpr Bitboard attacked_squares(const Position& position) {
  const auto [up, down] = movers_of(position);
  const Bitboard empty = position.empty();
  return (up << 4 & empty >> 4) | (up << 5 & empty >> 5) | (down >> 4 & empty << 4) |
         (down >> 5 & empty << 5);
}

/// The mover's steps that offer the opponent no new jump.
class SafeSteps {
 public:
  constexpr explicit SafeSteps(const Position& position) : position_(position) {
    const auto [their_up, their_down] = movers_of(position.passed());
    // A piece is pinned if a jump over its neighbour would land on its square.
    const Bitboard pinned = jump_landings(their_up, their_down, position.mover(), position.mover());
    const auto [up, down] = movers_of(position);
    const Bitboard open = position.empty() & ~attacked_squares(position.passed());
    // A step straight towards a piece leaves it the square to land on.
    up4_ = (up & ~pinned) << 4 & open & ~(their_down >> 4);
    up5_ = (up & ~pinned) << 5 & open & ~(their_down >> 5);
    down4_ = (down & ~pinned) >> 4 & open & ~(their_up << 4);
    down5_ = (down & ~pinned) >> 5 & open & ~(their_up << 5);
  }

  /// The pieces that have one.
  constexpr Bitboard origins() const { return up4_ >> 4 | up5_ >> 5 | down4_ << 4 | down5_ << 5; }

  /// Where they land with a threat to jump.
  constexpr Bitboard threats() const {
    const Bitboard kings = position_.kings();
    const Bitboard victims = position_.opponent();
    const Bitboard empty = position_.empty();
    const Bitboard up = up4_ | up5_ | (down4_ & kings >> 4) | (down5_ & kings >> 5);
    const Bitboard down = down4_ | down5_ | (up4_ & kings << 4) | (up5_ & kings << 5);
    return (up & ((empty >> 4 & victims) >> 4 | (empty >> 5 & victims) >> 5)) |
           (down & ((empty << 4 & victims) << 4 | (empty << 5 & victims) << 5));
  }

 private:
  Position position_;
  Bitboard up4_ = 0;  // The squares that they land on, for each direction.
  Bitboard up5_ = 0;
  Bitboard down4_ = 0;
  Bitboard down5_ = 0;
};

}  // namespace kelso

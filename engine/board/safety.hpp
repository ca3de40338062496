#pragma once

#include <utility>

#include "engine/board/move_generation.hpp"

// Which steps give nothing away. Games are decided by who runs out of these first.
// A board here is a Position or BothViews.

namespace kelso {

/// The squares on which the mover could jump a piece, if one stood there.
template <class Board = Position>
constexpr auto attacked_squares(const Board& position) {
  const auto [up, down] = movers_of(position);
  const auto empty = position.empty();
  return (up << 4 & empty >> 4) | (up << 5 & empty >> 5) | (down >> 4 & empty << 4) |
         (down >> 5 & empty << 5);
}

/// The mover's steps that offer the opponent no new jump.
template <class Board = Position>
class SafeSteps {
 public:
  using Squares = decltype(std::declval<Board>().mover());

  constexpr explicit SafeSteps(const Board& position) : position_(position) {
    const auto [their_up, their_down] = movers_of(position.passed());
    // A piece is pinned if a jump over its neighbour would land on its square.
    const Squares pinned = jump_landings(their_up, their_down, position.mover(), position.mover());
    const auto [up, down] = movers_of(position);
    const Squares open = position.empty() & ~attacked_squares(position.passed());
    // A step straight towards a piece leaves it the square to land on.
    up4_ = (up & ~pinned) << 4 & open & ~(their_down >> 4);
    up5_ = (up & ~pinned) << 5 & open & ~(their_down >> 5);
    down4_ = (down & ~pinned) >> 4 & open & ~(their_up << 4);
    down5_ = (down & ~pinned) >> 5 & open & ~(their_up << 5);
  }

  /// The pieces that have one.
  constexpr Squares origins() const { return up4_ >> 4 | up5_ >> 5 | down4_ << 4 | down5_ << 5; }

  /// Where they land with a threat to jump.
  constexpr Squares threats() const {
    const Squares kings = position_.kings();
    const Squares victims = position_.opponent();
    const Squares empty = position_.empty();
    const Squares up = up4_ | up5_ | (down4_ & kings >> 4) | (down5_ & kings >> 5);
    const Squares down = down4_ | down5_ | (up4_ & kings << 4) | (up5_ & kings << 5);
    return (up & ((empty >> 4 & victims) >> 4 | (empty >> 5 & victims) >> 5)) |
           (down & ((empty << 4 & victims) << 4 | (empty << 5 & victims) << 5));
  }

 private:
  Board position_;
  Squares up4_{};  // The squares that they land on, for each direction.
  Squares up5_{};
  Squares down4_{};
  Squares down5_{};
};

}  // namespace kelso

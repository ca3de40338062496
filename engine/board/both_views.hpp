#pragma once

#include "engine/board/move_generation.hpp"

namespace kelso {

/// Two sets of squares in one vector register. Bit operators work on both at once.
using BitboardPair [[gnu::vector_size(2 * sizeof(Bitboard))]] = Bitboard;

/// A position and its passed() twin, side by side. A rule that is written for either kind of board
/// then answers for both players at the cost of one.
class BothViews {
 public:
  explicit BothViews(const Position& position)
      : BothViews(BitboardPair{position.mover(), position.opponent()},
                  BitboardPair{position.kings(), position.kings()},
                  BitboardPair{0, ~Bitboard{0}} ^ -static_cast<Bitboard>(position.side_to_move())) {
  }

  BitboardPair mover() const { return mover_; }
  BitboardPair opponent() const { return swapped(mover_); }
  BitboardPair kings() const { return kings_; }
  BitboardPair empty() const { return kAllSquares ^ mover() ^ opponent(); }
  BothViews passed() const { return {opponent(), kings_, ~if_white_}; }

  struct Movers {
    BitboardPair up;
    BitboardPair down;
  };

  friend Movers movers_of(const BothViews& views) {
    return {views.mover_ & (views.kings_ | ~views.if_white_),
            views.mover_ & (views.kings_ | views.if_white_)};
  }

 private:
  BothViews(BitboardPair mover, BitboardPair kings, BitboardPair if_white)
      : mover_(mover), kings_(kings), if_white_(if_white) {}

  static BitboardPair swapped(BitboardPair pair) { return BitboardPair{pair[1], pair[0]}; }

  BitboardPair mover_;
  BitboardPair kings_;
  BitboardPair if_white_;  // All ones in the view in which White is to move.
};

}  // namespace kelso

#include "bench/random_board.hpp"

namespace kelso {

Position random_board(Random& random, int black_pieces, int white_pieces, double king_chance) {
  Bitboard occupied = 0;
  Bitboard kings = 0;
  const auto place = [&](Side side, int pieces) {
    Bitboard placed = 0;
    while (count(placed) < pieces) {
      const Bitboard square = numbered_squares(1 + random.below(kSquareCount));
      const bool crowned = random.fraction() < king_chance;
      if ((square & occupied) != 0 || (!crowned && (square & crowning_row(side)) != 0)) continue;
      occupied |= square;
      placed |= square;
      if (crowned) kings |= square;
    }
    return placed;
  };
  const Bitboard black = place(Side::Black, black_pieces);
  const Bitboard white = place(Side::White, white_pieces);
  return {random.below(2) == 0 ? Side::Black : Side::White, black, white, kings};
}

}  // namespace kelso

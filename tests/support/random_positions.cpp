#include "tests/support/random_positions.hpp"

namespace kelso::test {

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

Position random_board(Random& random) {
  const int black = 1 + random.below(kMaxPiecesPerSide);
  const int white = 1 + random.below(kMaxPiecesPerSide);
  return random_board(random, black, white, random.fraction());
}

Game random_game(Random& random, int max_plies, CaptureRule rule) {
  Game game(Position::start(), rule);
  while (game.plies() < max_plies && !game.ending()) game.play(random.pick(game.legal_moves()));
  return game;
}

std::vector<Position> varied_positions(std::uint64_t seed, int count) {
  Random random(seed);
  std::vector<Position> positions;
  while (std::ssize(positions) < count) {
    positions.push_back(random_board(random));
    positions.push_back(random_game(random, random.below(90)).position());
  }
  return positions;
}

}  // namespace kelso::test

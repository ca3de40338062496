#include "tests/support/random_positions.hpp"

namespace kelso::test {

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

#include "bench/make/weights/starts.hpp"

#include <algorithm>
#include <array>

#include "bench/match/opening_maker.hpp"
#include "bench/random_board.hpp"

namespace kelso::train {
namespace {

bool is_close(Engine& judge, const Game& game, Random& random) {
  const Score lead = abs(judge.search(game, {.nodes = 200}).score());
  return lead < Score(40 + random.below(100));
}

Position thinned_start(Random& random) {
  Bitboard black = Position::start().pieces(Side::Black);
  Bitboard white = Position::start().pieces(Side::White);
  const int men = kMaxPiecesPerSide - std::max(0, random.below(8) - 4);
  while (count(black) > men) black &= ~numbered_squares(1 + random.below(12));
  while (count(white) > men) white &= ~numbered_squares(21 + random.below(12));
  return {Side::Black, black, white, 0};
}

}  // namespace

Game random_opening(Engine& judge, Random& random) {
  while (true) {
    const Position start = thinned_start(random);
    Game game = match::random_walk(Game(start), 3 + random.below(8), random);
    if (is_close(judge, game, random)) return game;
  }
}

Game varied_opening(std::span<const Game> openings, Engine& judge, Random& random) {
  const Game& opening = random.pick(openings);
  for (int plies = random.below(5); plies > 0; --plies) {
    Game game = match::random_walk(opening, plies, random);
    if (!game.ending() && is_close(judge, game, random)) return game;
  }
  return opening;
}

Game scattered_ending(Engine& judge, Random& random) {
  constexpr std::array kPieces = {7, 8, 8, 8, 9, 10, 10, 12};
  constexpr std::array kKingChances = {0.0, 0.1, 0.2, 0.3};
  const int pieces = random.pick(kPieces);
  const double king_chance = random.pick(kKingChances);
  while (true) {
    const int black = (pieces + random.below(2)) / 2;
    Game game(random_board(random, black, pieces - black, king_chance));
    if (!must_jump(game.position()) && is_close(judge, game, random)) return game;
  }
}

}  // namespace kelso::train

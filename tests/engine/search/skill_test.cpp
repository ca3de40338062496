#include "engine/search/skill.hpp"

#include <array>

#include "engine/engine.hpp"
#include "tests/support/testing.hpp"

namespace kelso::test {
namespace {

// How often in 1,000 tries `level` prefers a move that is worse by `cost`.
int errors_per_thousand(int level, Score cost) {
  const std::array<Line, 2> lines = {{{.score = kDraw}, {.score = -cost}}};
  Random random(level);
  int errors = 0;
  for (int trial = 0; trial < 1000; ++trial) {
    errors += choose_with_skill(lines, level, random) == 1 ? 1 : 0;
  }
  return errors;
}

std::optional<Side> winner_between_levels(int black_level, int white_level, int seed) {
  Engine black({.hash_megabytes = 1, .skill_level = black_level, .seed = seed});
  Engine white({.hash_megabytes = 1, .skill_level = white_level, .seed = seed + 100});
  Game game;
  while (!game.ending()) {
    Engine& mover = game.position().side_to_move() == Side::Black ? black : white;
    game.play(*mover.search(game, {.depth = kMaxDepth}).best_move());
  }
  if (game.ending() != Ending::NoMoves) return std::nullopt;
  return opposite(game.position().side_to_move());
}

}  // namespace

TEST_CASE("weak levels err among moves that look alike") {
  for (int level = 1; level < kFullSkill; ++level) {
    CAPTURE(level);
    CHECK(errors_per_thousand(level, 1_cp) > 200);
    CHECK(errors_per_thousand(level, 500_cp) == 0);
    if (level >= 4) CHECK(errors_per_thousand(level, 100_cp) == 0);
  }
  CHECK(errors_per_thousand(1, 100_cp) > 100);
}

TEST_CASE("level 0 gives pieces away as often as not") {
  CHECK(errors_per_thousand(0, 200_cp) > 400);
  CHECK(winner_between_levels(3, 0, 1) == Side::Black);
}

TEST_CASE("from level 4 up, two kings beat one in the double corner") {
  for (const int level : {4, 6, 9}) {
    CAPTURE(level);
    Engine hunter({.hash_megabytes = 1, .skill_level = level, .endgame_pieces = 4, .seed = level});
    Game game(parse_fen("B:WK32:BK1,K4"));
    while (!game.ending()) {
      game.play(game.position().side_to_move() == Side::Black
                    ? *hunter.search(game, {.depth = kMaxDepth}).best_move()
                    : hunter.tablebase().best_line(game, 1).front());
    }
    CHECK(game.position().pieces(Side::White) == 0);
  }
}

TEST_CASE("a weak level gets no help to defend, or in a close ending") {
  CHECK_FALSE(knows_how_to_finish(parse_fen("B:WK32:BK1,K4"), 3));
  CHECK_FALSE(knows_how_to_finish(parse_fen("W:WK32:BK1,K4"), 9));
  CHECK_FALSE(knows_how_to_finish(parse_fen("W:WK15,20:B12,K28"), 9));
  CHECK_FALSE(knows_how_to_finish(parse_fen("B:WK28,K32:BK1,K2,K4"), 5));
  CHECK(knows_how_to_finish(parse_fen("B:WK28,K32:BK1,K2,K4"), 6));
}

TEST_CASE("a middling level beats the weakest") {
  for (int seed = 1; seed <= 3; ++seed) {
    CHECK(winner_between_levels(6, 1, seed) == Side::Black);
    CHECK(winner_between_levels(1, 6, seed) == Side::White);
  }
}

}  // namespace kelso::test

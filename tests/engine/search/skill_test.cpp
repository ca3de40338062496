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

TEST_CASE("a middling level beats the weakest") {
  for (int seed = 1; seed <= 3; ++seed) {
    CHECK(winner_between_levels(6, 1, seed) == Side::Black);
    CHECK(winner_between_levels(1, 6, seed) == Side::White);
  }
}

}  // namespace kelso::test

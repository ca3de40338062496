#include "engine/proof/habits.hpp"

#include "engine/notation/fen.hpp"
#include "tests/support/testing.hpp"

namespace kelso::proof {

TEST_CASE("a habit follows the prover's squares, and never makes a guess a proof") {
  Habits habits(Side::Black);
  for (int use = 0; use < 15; ++use) habits.reinforce(parse_fen("W:WK20,K21:BK1,3"));

  CHECK(habits.discounted(parse_fen("W:WK22,K30:BK1,3"), 10) == 8);
  CHECK(habits.discounted(parse_fen("W:WK20,K21:BK5,3"), 10) == 10);
  CHECK(habits.discounted(parse_fen("W:WK20,21:BK1,3"), 10) == 10);
  CHECK(habits.discounted(parse_fen("W:WK20,K21:BK1,3"), 1) > 0);
}

}  // namespace kelso::proof

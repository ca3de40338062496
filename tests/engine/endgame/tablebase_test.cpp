#include "engine/endgame/tablebase.hpp"

#include "tests/support/testing.hpp"

namespace kelso {

TEST_CASE("the embedded tables give the known values, and best play ends the game") {
  const Tablebase tables;
  for (const auto& row : test::read_table("endgame_values.tsv")) {
    CAPTURE(row[0]);
    const Position start = parse_fen(row[0]);
    CHECK(to_text(*tables.probe(start)) == row[1]);
    CHECK(to_text(*tables.probe(start.turned())) == row[1]);
    if (row[1] == "draw") continue;
    Game game(start);
    for (const Move move : tables.best_line(game, 1000)) game.play(move);
    CHECK(game.ending() == Ending::NoMoves);
    CHECK((game.plies() % 2 == 1) == (row[1] == "win"));
  }
}

}  // namespace kelso

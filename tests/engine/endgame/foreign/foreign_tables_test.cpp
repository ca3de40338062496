#include <fmt/format.h>

#include "bench/make/tables/playout.hpp"
#include "engine/engine.hpp"
#include "engine/platform/files.hpp"
#include "engine/proof/solver.hpp"
#include "tests/support/scoped_variable.hpp"
#include "tests/support/testing.hpp"

namespace kelso {
namespace {

constexpr std::string_view kThreeKings = "B:W29,30:BK13,K14,K15";

struct ForeignFolder {
  explicit ForeignFolder(const Position& drawn = Position::start()) {
    write_file(folder / "db5.idx", "2 48");
    write_file(folder / "db5.cpr",
               fmt::format("{} {} {} end", pack_squares(drawn.pieces(Side::Black)),
                           pack_squares(drawn.pieces(Side::White)), pack_squares(drawn.kings())));
  }

  Engine engine() const {
    return Engine({.hash_megabytes = 1,
                   .endgame_path = to_text(folder.path()),
                   .endgame_cache_megabytes = 48});
  }

  test::TemporaryFolder folder;
  test::TemporaryFolder home;
  test::ScopedVariable on_unix{"XDG_DATA_HOME", to_text(home.path())};
  test::ScopedVariable on_windows{"LOCALAPPDATA", to_text(home.path())};
  test::ScopedVariable driver{"KELSO_EGDB_DRIVER", KELSO_TEST_DRIVER};
};

}  // namespace

TEST_CASE("another engine's tables give values, and the engine converts their wins") {
  const ForeignFolder tables;
  Engine engine = tables.engine();
  CHECK(engine.take_warnings().empty());
  CHECK(engine.tablebase().is_foreign());
  const Game game(parse_fen(kThreeKings));
  CHECK((engine.tablebase().value(game.position().passed()) == Wdl::Loss));
  CHECK(engine.search(game, {.depth = 2_ply}).best_line().certain);
  CHECK(proof::Solver(engine).tablebase_pieces() == 4);

  Game played = game;
  Engine defender({.hash_megabytes = 1, .endgame_pieces = 4});
  while (!played.ending()) {
    Engine& mover = played.plies() % 2 == 0 ? engine : defender;
    played.play(*mover.search(played, {.nodes = 2000}).best_move());
  }
  CHECK(endgame::first_mover_won(played));
}

TEST_CASE("the engine does not play a move that another engine's tables call a draw") {
  const Game game(parse_fen(kThreeKings));
  const Move favourite = *ForeignFolder().engine().search(game, {.depth = 4_ply}).best_move();
  const ForeignFolder tables(game.position().after(favourite));
  CHECK(tables.engine().search(game, {.depth = 4_ply}).best_move() != favourite);
}

TEST_CASE("a missing driver or a damaged foreign file is named, and the engine plays on") {
  const ForeignFolder tables;
  CHECK(tables.engine().take_warnings().empty());
  std::optional<test::ScopedVariable> no_driver;
  std::string cause = "db5.cpr";
  SUBCASE("cut short after it was verified") {
    resize_file(tables.folder / "db5.cpr", 8);
  }
  SUBCASE("missing") {
    remove(tables.folder / "db5.cpr");
  }
  SUBCASE("of distances") {
    write_file(tables.folder / "db5.idx", "5 48");
    cause = "do not hold the wins";
  }
  SUBCASE("no driver") {
    no_driver.emplace("KELSO_EGDB_DRIVER", cause = "lost-driver.dll");
  }
  Engine engine = tables.engine();
  const std::vector<std::string> warnings = engine.take_warnings();
  REQUIRE(warnings.size() == 1);
  CHECK_CONTAINS(warnings[0], cause);
  CHECK(engine.tablebase().max_pieces() == 4);
  CHECK(engine.search(Game(parse_fen(kThreeKings)), {.depth = 4_ply}).score() > kDraw);
}

}  // namespace kelso

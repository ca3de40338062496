// `kelso games`, run as a user runs it.

#include "engine/platform/files.hpp"
#include "tests/protocol/cli/sample_games.hpp"
#include "tests/support/run_program.hpp"
#include "tests/support/testing.hpp"

namespace kelso::test {
namespace {

constexpr std::string_view kCrossGames =
    "[Black \"Ann\"]\n1. 11-15 23-18 2. 8-11 1-0\n\n"
    "[Black \"Bob\x1B[2J\"]\n1. 11-15 23-18 2. 8-11 0-1\n\n"
    "[Black \"Cy\"]\n1. 9-13 *\n\n";

}  // namespace

TEST_CASE("kelso games counts the moves from a position, and names a bad record") {
  const ProgramRun run = run_kelso({"games", "-", "--moves", "cross", "--json", "--list", "1"},
                                   std::string(kIllegalGame).append(kCrossGames));
  CHECK(run.status == 1);
  CHECK_CONTAINS(run.err, "stdin:2: game 1: move 2.");
  const auto objects = objects_in(run);
  REQUIRE(objects.size() == 1);
  CHECK(objects[0].at("games") == 2);
  CHECK(objects[0].at("opening") == "Cross");
  CHECK(objects[0].at("moves").dump() ==
        R"([{"black_wins":1,"draws":0,"games":2,"move":"8-11","white_wins":1}])");
  REQUIRE(objects[0].at("list").size() == 1);
  CHECK(objects[0].at("list").at(0).at("game") == 2);

  const std::string listed = run_kelso({"games", "-", "--duplicates"}, kCrossGames).out;
  CHECK_CONTAINS(listed, "Bob [2J");
  CHECK_CONTAINS(listed, "same as game 1");
  CHECK(run_kelso({"games", "-", "--result", "win"}).status == 2);
  CHECK_CONTAINS(run_kelso({"games", "-", "--moves", "11-18"}).err, "--moves: ");
}

TEST_CASE("kelso games --output never costs a game") {
  const TemporaryFolder folder;
  const std::string club = to_text(folder / "club.pdn");
  const std::string some = to_text(folder / "some.pdn");
  write_file(club, kCrossGames);
  CHECK_CONTAINS(run_kelso({"games", club, "--unique", "--output", club}).err, "--force");
  CHECK_CONTAINS(run_kelso({"games", club, "--player", "Di", "--output", club, "--force"}).err,
                 "was not written");
  CHECK(read_file(club) == kCrossGames);

  CHECK(run_kelso({"games", club, "--player", "cy", "--output", some}).status == 0);
  CHECK(read_file(some) == "[Black \"Cy\"]\n[Result \"*\"]\n[GameType \"21\"]\n\n1. 9-13 *\n\n");
  CHECK(run_kelso({"games", club, "--output", some}).status == 1);
}

}  // namespace kelso::test

// `kelso pdn` and `kelso analyze`, run as a user runs them.

#include <csignal>

#include <nlohmann/json.hpp>

#include "engine/notation/pdn/reader.hpp"
#include "engine/support/files.hpp"
#include "engine/support/text.hpp"
#include "tests/support/run_program.hpp"
#include "tests/support/testing.hpp"

namespace kelso::test {
namespace {

// 2. 14-18 walks into the two-for-one 28-24 20x27 32x23x14.
constexpr std::string_view kBlunderGame = R"([Black "Al \"</script><b>\" Ng"]
[White "Bo"]
[FEN "B:W28,29,30,32:B1,2,9,20"]
1. 9-14* {mine, "quoted"
<!-- here} (1. 9-13) 29-25 2. 14-18 28-24 3. 20x27 32x14 0-1
)";
constexpr std::string_view kIllegalGame = "[Event \"bad\"]\n1. 11-15 22-18 2. 8-11 *\n";

std::vector<nlohmann::json> objects_in(const ProgramRun& run) {
  std::vector<nlohmann::json> objects;
  for (const std::string_view line : split(trim(run.out), '\n'))
    objects.push_back(nlohmann::json::parse(line));
  return objects;
}

ProgramRun run_analysis(std::vector<std::string> arguments, std::string_view input = "") {
  arguments.insert(arguments.begin(), {"analyze", "--hash", "1"});
  return run_kelso(std::move(arguments), input);
}

}  // namespace

TEST_CASE("kelso pdn reports each record") {
  const ProgramRun run =
      run_kelso({"pdn", "-", "--json"}, std::string(kIllegalGame).append(kBlunderGame));
  CHECK(run.status == 1);
  CHECK(run.err ==
        "stdin:2: game 1: move 2. (ply 3): illegal move '8-11': a jump is compulsory: 15x22\n");
  const auto objects = objects_in(run);
  REQUIRE(objects.size() == 2);
  CHECK(objects[0].at("ok") == false);
  CHECK_CONTAINS(objects[0].at("error").get<std::string>(), "8-11");
  CHECK(objects[1].at("game") == 2);
  CHECK(objects[1].at("plies") == 6);
  CHECK(objects[1].at("fen") == "B:W14,25,30:B1,2");
  CHECK(objects[1].at("tags").at("Black") == "Al \"</script><b>\" Ng");
  CHECK(objects[1].at("comments").at(0).at("text") == "mine, \"quoted\"\n<!-- here");
  CHECK(run_kelso({"pdn", "-"}, kBlunderGame).out ==
        "1 record: 1 good, 0 bad, 0 warnings, 6 plies\n");
  CHECK(run_kelso({"pdn"}).status == 2);
}

TEST_CASE("kelso pdn --output never costs a game") {
  const TemporaryFolder folder;
  const std::string mixed = to_text(folder / "mixed.pdn");
  const std::string clean = to_text(folder / "clean.pdn");
  const std::string text = std::string(kIllegalGame).append(kBlunderGame);
  write_file(mixed, text);
  CHECK_CONTAINS(run_kelso({"pdn", mixed, "--output", mixed}).err, "was not written");
  CHECK(read_file(mixed) == text);

  CHECK_CONTAINS(run_kelso({"pdn", mixed, "--output", clean}).err, "leaves out 1 bad record");
  const std::string written = read_file(clean);
  CHECK_CONTAINS(written, "32x23x14 0-1");
  CHECK(run_kelso({"pdn", clean, "--output", clean}).status == 0);
  const ProgramRun missing = run_kelso({"pdn", mixed + ".gone", "-", "--output", clean}, "11-15 *");
  CHECK(missing.status == 1);
  CHECK_CONTAINS(missing.err, "mixed.pdn.gone");
  CHECK_CONTAINS(missing.out, "1 good");
  CHECK(read_file(clean) == written);
}

TEST_CASE("kelso analyze gives the lines of a position") {
  const std::vector<std::string> arguments = {"--fen", "W:W28,32:B18,20", "--depth", "6"};
  const std::string summary = run_analysis(arguments).out;
  CHECK_CONTAINS(summary, "|   .   b   .   b |");
  CHECK_CONTAINS(summary, " 1. 28-24     White wins in 2");
  CHECK_CONTAINS(summary, "A shot, giving 1 and taking 2");

  const auto object = objects_in(run_analysis({"--fen", to_fen(Position::start()), "--nodes",
                                               "2000", "--multipv", "4", "--json"}))
                          .at(0);
  CHECK(object.at("lines").size() == 4);
  CHECK(object.at("best") == object.at("pv").at(0));
  CHECK(object.at("outcome") == "unknown");
  CHECK(objects_in(run_analysis({"--fen", "B:W21:B", "--json"})).at(0).at("best").is_null());
}

TEST_CASE("kelso analyze --solve says whether it did") {
  const auto solve = [](const std::string& fen) {
    return run_analysis({"--fen", fen, "--solve", "--nodes", "20000"}).out;
  };
  CHECK_CONTAINS(solve("W:W28,32:B18,20"), "Solved: a win for the side to move. White wins.");
  CHECK_CONTAINS(solve("B:W24,32:B18,20"), "Solved: a loss for the side to move. White wins.");
  CHECK_CONTAINS(solve("B:WK32:BK1"), "Solved: a draw.");
  CHECK_CONTAINS(solve("B:W6,K28,K32:B1,K5"), "Solved: a draw.");  // A jump leads into the tables.
  CHECK_CONTAINS(solve(to_fen(Position::start())), "Not solved");
}

TEST_CASE("kelso analyze finds the losing move, and skips a bad record") {
  const ProgramRun run =
      run_analysis({"-", "--depth", "8", "--json"}, std::string(kIllegalGame).append(kBlunderGame));
  CHECK(run.status == 1);
  CHECK_CONTAINS(run.err, "stdin:2: game 1: ");
  const auto objects = objects_in(run);
  REQUIRE(objects.size() == 6);
  for (int ply = 0; const auto& object : objects) {
    CHECK(object.at("game") == 2);
    CHECK(object.at("ply") == ++ply);
    CHECK(object.at("loss") >= 0);
    CHECK(object.at("lost_game") == (ply == 3));
    CHECK(object.contains("played_shot") == (ply == 4));
  }
  CHECK(objects[2].at("played") == "14-18");
  CHECK(objects[2].at("verdict") == "blunder");
  CHECK(objects[2].at("loss") > 60);
}

TEST_CASE("one analysis gives the summary, annotated PDN and a page") {
  const TemporaryFolder folder;
  const ProgramRun run = run_analysis({"-", "--depth", "8", "--pdn", to_text(folder / "a.pdn"),
                                       "--html", to_text(folder / "a.html")},
                                      kBlunderGame);
  CHECK(run.status == 0);
  CHECK_CONTAINS(run.out, "Black lost the game with 2. 14-18");
  CHECK_CONTAINS(run.out, "It allows the shot 28-24 20x27 32x23x14.");

  const std::vector<pdn::Ply> plies =
      pdn::read_all(read_file(folder / "a.pdn")).at(0).record.main.plies;
  REQUIRE(plies.size() == 6);
  CHECK(plies[0].comments.at(0).starts_with("mine, \"quoted\"\n<!-- here | Kelso: "));
  CHECK(plies[0].variations.size() == 1);
  CHECK(plies[0].marks == "!");
  CHECK(plies[2].marks == "??");
  CHECK_CONTAINS(plies[2].comments.at(0), "Better was");

  const std::string page = read_file(folder / "a.html");
  const std::string_view opening = "class=\"game\">";
  const std::string data = page.substr(page.find(opening) + opening.size());
  CHECK(data.substr(data.find('<')) == "</script>\n");
  CHECK(nlohmann::json::parse(data.substr(0, data.find('<'))).at("black") ==
        "Al \"</script><b>\" Ng");
}

#ifndef _WIN32
TEST_CASE("after Ctrl-C, kelso analyze keeps the games that it has done") {
  constexpr std::size_t kGames = 20'000;
  const TemporaryFolder folder;
  std::string games;
  for (std::size_t game = 0; game < kGames; ++game) games += kBlunderGame;
  write_file(folder / "games.pdn", games);
  // The child cannot get far ahead, since it waits once the pipe of its output is full.
  ChildProcess child(
      {.program = KELSO_PROGRAM,
       .arguments = {"analyze", "games.pdn", "--depth", "2", "--hash", "1", "--pdn", "a.pdn"},
       .folder = folder.path()});
  REQUIRE(child.read_line(std::chrono::seconds(200)).has_value());
  child.interrupt();
  const ProgramRun run = finish(child);
  const std::vector<pdn::Entry> kept = pdn::read_all(read_file(folder / "a.pdn"));
  CHECK(run.status == 1);
  CHECK_CONTAINS(run.err, "stopped; the output has " + std::to_string(kept.size()) + " game");
  CHECK(kept.size() < kGames);
  CHECK(kept.back().terminated);
}

TEST_CASE("after Ctrl-C, kelso pdn leaves no half-written file") {
  const TemporaryFolder folder;
  ChildProcess child({.program = KELSO_PROGRAM,
                      .arguments = {"pdn", "-", "--json", "--output", "clean.pdn"},
                      .folder = folder.path()});
  // Enough to be answered, though both pipes are buffered. The input then stays open.
  for (int game = 0; game < 2000; ++game) REQUIRE(child.write(kBlunderGame));
  REQUIRE(child.read_line(std::chrono::seconds(200)).has_value());
  REQUIRE(!is_empty(folder.path()));
  child.interrupt();
  CHECK(finish(child).status == 128 + SIGINT);
  CHECK(is_empty(folder.path()));
}
#endif

TEST_CASE("kelso analyze refuses what makes no sense") {
  const TemporaryFolder folder;
  const std::string games = to_text(folder / "games.pdn");
  write_file(games, kBlunderGame);
  CHECK(run_analysis({}).status == 2);
  CHECK(run_analysis({games, "--fen", "B:W21:B1"}).status == 2);
  CHECK(run_analysis({games, "--html", games}).status == 2);
  CHECK(run_analysis({games, "--json", "--pdn", "-"}).status == 2);
  CHECK(run_analysis({games, "--option", "Nonsense=1"}).status == 2);
  CHECK(run_analysis({"--fen", "B:W33:B1"}).status == 1);
  CHECK(run_analysis({"-"}).status == 1);
}

}  // namespace kelso::test

#include <nlohmann/json.hpp>

#include "engine/platform/files.hpp"
#include "tests/support/run_program.hpp"
#include "tests/support/testing.hpp"

namespace kelso::test {
namespace {

constexpr const char* kStroke = "W:W27,30,32:B2,6,15,22";

ProgramRun run_solver(std::vector<std::string> arguments, std::string_view input = "") {
  arguments.insert(arguments.begin(),
                   {"analyze", "--solve", "--hash", "4", "--option", "EndgamePieces=4"});
  return run_kelso(std::move(arguments), input);
}

}  // namespace

TEST_CASE("kelso verify accepts the solver's proof, and refuses one with a branch missing") {
  const TemporaryFolder folder;
  const std::string file = to_text(folder / "stroke.proof");
  CHECK(run_solver({"--fen", kStroke, "--nodes", "50000", "--proof", file}).status == 0);
  const ProgramRun whole = run_kelso({"verify", file});
  CHECK(whole.status == 0);
  CHECK_CONTAINS(whole.out, "White wins. The proof holds");

  std::string text = read_file(folder / "stroke.proof");
  const std::string fen = "W:W27,32:B2,6,15,K31";
  const std::size_t line = text.find(fen);
  REQUIRE(line != std::string::npos);
  text.erase(line, text.find('\n', line) - line);
  const ProgramRun cut = run_kelso({"verify", "-"}, text);
  CHECK(cut.status == 1);
  CHECK_CONTAINS(cut.err, "fails at " + fen);
}

TEST_CASE("solving a file ends with a tally against the published results") {
  const std::string problems = std::string("[FEN \"") + kStroke + "\"] 0-1\n\n" +
                               "[FEN \"W:WK23,K27:B12,K28\"] 1/2-1/2\n\n" +
                               "[FEN \"B:W21-32:B1-11\"] 0-1\n";
  const std::string out = run_solver({"-", "--nodes", "20000"}, problems).out;
  CHECK_CONTAINS(out, "Solved 2 of 3: 2 won, 0 lost and 0 drawn");
  CHECK_CONTAINS(out, "1 confirmed, 1 disproved");
  CHECK_CONTAINS(out, "With a second solution: 1 (stdin: 2)");
  CHECK_CONTAINS(out, "kelso db build --pieces 6");
}

TEST_CASE("a solution reaches JSON and PDN") {
  const auto object =
      nlohmann::json::parse(run_solver({"--fen", kStroke, "--nodes", "50000", "--json"}).out);
  CHECK(object.at("at_least") == "win");
  CHECK(object.at("solution").at("end") == "won");
  CHECK(object.at("solution").at("moves").at(0).at("move") == "30-26");
  const std::string pdn =
      run_solver({"--fen", "W:WK23,K27:B12,K28", "--nodes", "50000", "--pdn", "-"}).out;
  CHECK_CONTAINS(pdn, "White has won.");
  CHECK(run_kelso({"pdn", "-"}, pdn).status == 0);
}

TEST_CASE("a checkpoint keeps a proof, and is never written over another file") {
  const TemporaryFolder folder;
  const std::string file = to_text(folder / "work");
  const auto solve = [&](const char* nodes) {
    return run_solver({"--fen", kStroke, "--nodes", nodes, "--checkpoint", file});
  };
  CHECK_CONTAINS(solve("1").out, "Not solved");
  CHECK_CONTAINS(solve("50000").out, "White wins.");
  CHECK_CONTAINS(solve("1").out, "Solved: a win");

  write_file(folder / "work", "1. 11-15 *");
  CHECK(solve("1").status == 1);
  CHECK(read_file(folder / "work") == "1. 11-15 *");
}

}  // namespace kelso::test

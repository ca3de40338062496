#include "engine/support/text.hpp"
#include "tests/support/run_program.hpp"
#include "tests/support/testing.hpp"

namespace kelso::test {

TEST_CASE("every command in the overview has help with an example") {
  const std::string overview = run_kelso({"--help"}).out;
  const std::size_t first = overview.find("Commands:\n") + 10;
  const std::string list = overview.substr(first, overview.find("\n\n", first) - first);
  CHECK_CONTAINS(list, "perft");
  for (const std::string_view line : split(list, '\n')) {
    const ProgramRun run = run_kelso({std::string(split_words(line).front()), "--help"});
    CHECK(run.status == 0);
    CHECK_CONTAINS(run.out, "Example");
  }
  CHECK(run_kelso({"--version"}).out.starts_with("Kelso "));
}

TEST_CASE("perft and bench end with nodes and speed") {
  CHECK(run_kelso({"perft", "6", "--max-capture", "--threads=2"}).out.starts_with("36473 nodes "));
  CHECK(run_kelso({"perft", "1", "--divide", "--fen", "B:W21:B4"})
            .out.starts_with("4-8: 1\n1 nodes "));
  const std::string bench = run_kelso({"bench", "--depth", "5", "--hash", "1"}).out;
  CHECK(split_words(bench).size() == 4);
  CHECK(bench.ends_with(" nps\n"));
}

TEST_CASE("bad usage gives status 2, and bad data status 1") {
  using Words = std::vector<std::string>;
  for (const auto& [arguments, status, cause] : {
           std::tuple{Words{"castle"}, 2, "unknown command 'castle'"},
           {Words{"perft"}, 2, "DEPTH is missing"},
           {Words{"perft", "-1"}, 2, "DEPTH must be a whole number from 0 to 128, not '-1'"},
           {Words{"perft", "1", "2"}, 2, "unexpected argument '2'"},
           {Words{"perft", "1", "--div"}, 2, "'--div'"},
           {Words{"perft", "1", "--threads", "-1"}, 2, "--threads must be"},
           {Words{"bench", "--hash"}, 2, "'--hash'"},
           {Words{"bench", "--depth", "1", "--depth", "2"}, 2, "given twice"},
           {Words{"perft", "1", "--fen", "B:W33:B1"}, 1, "square '33'"},
           {Words{"perft", "1", "--hash", "16000000"}, 1, "cannot allocate"},
       }) {
    const ProgramRun run = run_kelso(arguments);
    CHECK(run.status == status);
    CHECK(run.out.empty());
    CHECK_CONTAINS(run.err, cause);
  }
}

}  // namespace kelso::test

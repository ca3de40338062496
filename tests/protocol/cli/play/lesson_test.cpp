#include <nlohmann/json.hpp>

#include "engine/platform/files.hpp"
#include "tests/support/run_program.hpp"
#include "tests/support/testing.hpp"

namespace kelso::test {

TEST_CASE("kelso puzzles finds a game's shot, which kelso play sets and remembers") {
  const TemporaryFolder folder;
  const std::string puzzles = to_text(folder / "puzzles.txt");
  const std::string progress = to_text(folder / "progress.txt");
  const ProgramRun found =
      run_kelso({"puzzles", "-", "--theme", "shot", "--json", "--output", puzzles},
                "[FEN \"B:W27,32:B14,20\"] 14-18 27-24 20x27 32x14 0-1");
  const auto puzzle = nlohmann::json::parse(found.out);
  CHECK(puzzle.at("fen") == "W:W27,32:B18,20");
  CHECK(puzzle.at("best") == "27-24");

  const ProgramRun lesson =
      run_kelso({"play", "--puzzle-file", puzzles, "--progress-file", progress}, "27-24\n32x14\n");
  CHECK_CONTAINS(lesson.out, "Solved!");
  CHECK_CONTAINS(run_kelso({"play", "--export-progress", "-", "--progress-file", progress}).out,
                 "solved W:W27,32:B18,20");
}

TEST_CASE("kelso play sets the mistakes of a game again") {
  const TemporaryFolder folder;
  write_file(folder / "game.pdn", "[FEN \"B:W27,32:B14,20\"] 14-18 27-24 20x27 32x14 0-1");
  const ProgramRun run = run_kelso({"play", "--retry", to_text(folder / "game.pdn"),
                                    "--progress-file", to_text(folder / "progress.txt")},
                                   "14-18\nshow\n");
  CHECK_CONTAINS(run.out, "It allows a shot");
  CHECK_CONTAINS(run.out, "Solved, with help.");
}

TEST_CASE("kelso play starts from a named opening, and gives the FEN, the score and a reason") {
  const std::string out =
      run_kelso({"play", "--two-players", "--ballot", "single corner", "--movetime", "10"},
                "fen\nscore\nhint\ndraw\ny\n")
          .out;
  CHECK_CONTAINS(out, "B:W18,21,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,12,15");
  CHECK_CONTAINS(out, "Red has 12 pieces");
  CHECK_CONTAINS(out, "Hint: 15x22. You must jump");
  CHECK_CONTAINS(out, "The game is a draw");
}

}  // namespace kelso::test

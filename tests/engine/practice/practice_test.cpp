#include <algorithm>

#include "engine/games/game_reader.hpp"
#include "engine/platform/files.hpp"
#include "engine/practice/coach.hpp"
#include "engine/practice/drills.hpp"
#include "engine/practice/finder.hpp"
#include "engine/practice/progress_file.hpp"
#include "engine/practice/puzzle_file.hpp"
#include "tests/support/random_positions.hpp"
#include "tests/support/testing.hpp"

namespace kelso::practice {
namespace {

const Settings kSmallEngine{.hash_megabytes = 1, .endgame_pieces = 4};

// By the built-in tables. It says nothing of larger positions.
void check_only_moves(const Exercise& puzzle) {
  const Tablebase tablebase;
  Position position = puzzle.start;
  for (std::size_t ply = 0; ply < puzzle.solution.size(); ++ply) {
    for (const Move move :
         ply % 2 == 0 && position.piece_count() <= 4 ? legal_moves(position) : MoveList()) {
      INFO(to_fen(puzzle.start));
      CHECK((-tablebase.value(position.after(move)).value() >= puzzle.goal) ==
            (move == puzzle.solution[ply]));
    }
    position = position.after(puzzle.solution[ply]);
  }
}

}  // namespace

TEST_CASE("each puzzle that is found has one solution at every step, whatever the threads") {
  Random random(5);
  std::vector<pdn::Record> records(40);
  for (pdn::Record& record : records) record.start = test::random_board(random, 2, 2, 0.4);
  const auto found_with = [&](int threads) {
    PuzzleFinder finder({.hash_megabytes = 1, .endgame_pieces = 3},
                        {.nodes = 20'000, .threads = threads});
    finder.add(records);
    return finder.puzzles();
  };
  const std::vector<Exercise> puzzles = found_with(1);
  CHECK(puzzles.size() > 2);
  for (const Exercise& puzzle : puzzles) check_only_moves(puzzle);
  CHECK((found_with(2) == puzzles));
  CHECK((parse_puzzle_file(puzzle_file_text(puzzles), "text") == puzzles));
}

TEST_CASE("a thousand puzzles are built in, with shots, blocks and endings") {
  const std::vector<Exercise> puzzles = built_in_puzzles();
  CHECK(puzzles.size() >= 1000);
  CHECK(std::ranges::is_sorted(puzzles, {}, &Exercise::difficulty));
  for (const Theme theme : {Theme::Shot, Theme::Block, Theme::Ending})
    CHECK(std::ranges::count_if(puzzles,
                                [&](const auto& it) { return Selection{theme}.admits(it); }) >= 10);
  for (const Exercise& puzzle : puzzles) check_only_moves(puzzle);
}

TEST_CASE("a puzzle takes only its solution, and says why another move fails") {
  Engine engine(kSmallEngine);
  Attempt attempt(read_puzzle_file(test::data_file("puzzles_v1.txt")).front());
  const auto play = [&](const char* move) {
    return attempt.play(engine, parse_move(attempt.game().position(), move));
  };
  const Feedback wrong = play("32-28");
  CHECK(wrong.mark == Mark::Wrong);
  CHECK_CONTAINS(wrong.text, "32-28 lets the win slip");
  CHECK(attempt.game().plies() == 0);
  CHECK(to_text(play("27-24").reply.value()) == "20x27");
  CHECK(play("32x14").mark == Mark::Solved);
  CHECK(!attempt.is_clean());
}

TEST_CASE("a drill accepts exactly the moves that keep its result") {
  Engine engine(kSmallEngine);
  const Tablebase tablebase;
  for (const Exercise& drill : standard_drills()) {
    if (drill.start.piece_count() > 4) continue;
    INFO(drill.name);
    CHECK(tablebase.value(drill.start) == drill.goal);
    for (const Move move : legal_moves(drill.start)) {
      const bool keeps = tablebase.value(drill.start.after(move)) == -drill.goal;
      CHECK((Attempt(drill).play(engine, move).mark != Mark::Wrong) == keeps);
    }
  }
}

TEST_CASE("the hints win two kings against one, against the best defence") {
  Engine engine(kSmallEngine);
  Attempt attempt(find_drill("two kings"));
  Mark mark = Mark::Right;
  while (mark == Mark::Right) mark = attempt.play(engine, attempt.hint(engine).move).mark;
  CHECK(mark == Mark::Solved);
}

TEST_CASE("progress of version 1 is read as people save it, and merges without loss") {
  const std::string text = read_file(test::data_file("progress_v1.txt"));
  Progress progress = read_progress(test::data_file("progress_v1.txt"));
  CHECK(progress.text() == text);
  CHECK(progress.has_solved(find_drill("First Position")));
  std::string retyped = "\xEF\xBB\xBF";
  for (const char letter : text) retyped += letter == '\n' ? " \r\n\r\n" : std::string(1, letter);
  progress.merge(retyped, "copy");
  CHECK(progress.text() == text);
  CHECK_CONTAINS(test::error_from([&] { progress.merge(text + "junk\n", "copy"); }), "copy:4");

  const test::TemporaryFolder folder;
  for (const char* name : {"The move", "Payne"})
    update_progress(folder / "mine", [&](Progress& kept) { kept.add(find_drill(name), true); });
  CHECK_CONTAINS(read_progress(folder / "mine").summary(), "Endings: 2 of");
}

TEST_CASE("the puzzles get harder as they are solved, and a missed one comes back") {
  const std::vector<Exercise> puzzles = built_in_puzzles();
  Progress progress;
  const Exercise missed = progress.next_puzzle(puzzles).value();
  progress.add(missed, false);
  for (int solved = 0; solved < 10; ++solved)
    progress.add(progress.next_puzzle(puzzles).value(), true);
  CHECK(progress.level() == 4);
  CHECK((progress.next_puzzle(puzzles) == missed));
}

}  // namespace kelso::practice

// `kelso book`, and the book in the other front ends, run as a user runs them.

#include "engine/book/book_file.hpp"
#include "engine/platform/atomic_file.hpp"
#include "engine/platform/files.hpp"
#include "engine/support/text.hpp"
#include "tests/support/run_program.hpp"
#include "tests/support/testing.hpp"

namespace kelso::test {
namespace {

// A folder with one opening to build small books from.
struct BookBuilding {
  BookBuilding() { write_file(openings, "11-15 23-19\n"); }

  std::vector<std::string> arguments(std::string_view words, const std::string& file) const {
    std::vector<std::string> all{"book", "build", file, "--openings", openings, "--hash", "1"};
    for (const std::string_view word : split_words(words)) all.emplace_back(word);
    return all;
  }

  ProgramRun build(const std::string& words) const {
    return run_kelso(arguments("--searches 4 --threads 1 " + words, book));
  }

  std::string bytes() const { return read_file(path_from_text(book)); }

  TemporaryFolder folder;
  std::string openings = to_text(folder / "openings.txt");
  std::string book = to_text(folder / "my opening.book");
};

}  // namespace

TEST_CASE("kelso book show lists a position's moves and values") {
  const std::string book = to_text(data_file("book_v1.book"));
  CHECK_CONTAINS(run_kelso({"book", "show", "--book", book}).out,
                 "* 11-15         +3  11-15 22-18 15x22 25x18\n"
                 "* 9-14          +2  9-14\n"
                 "  9-13         -20  9-13\n"
                 "  others       -26  (estimated)\n");
  CHECK_CONTAINS(run_kelso({"book", "show", "11-15", "--book", book}).out, "* 22-18         -3");
  CHECK_CONTAINS(run_kelso({"book", "show", "9-13", "--book", book}).out, "not in the book");
  CHECK(run_kelso({"book", "show", "11-14", "--book", book}).status == 1);
  CHECK(run_kelso({"book", "burn"}).status == 2);
}

TEST_CASE("kelso book show takes a position in each form that the reader knows") {
  const auto show = [](std::vector<std::string> words, std::string_view input = "") {
    words.insert(words.begin(), {"book", "show", "--book", to_text(data_file("book_v1.book"))});
    return run_kelso(words, input).out;
  };
  const std::string expected = show({"11-15", "22-18", "15x22"});
  CHECK_CONTAINS(expected, "* 25x18");
  CHECK(show({"1. 11-15 22-18 2. 15x22"}) == expected);
  CHECK(show({"--fen", "[FEN \"W:W21-32:B1-10,12,15\"]", "22-18", "15x22"}) == expected);
  CHECK(show({"-"}, "[Event \"One\"]\n1. 11-15 22-18\n2. 15x22 *\n") == expected);
}

TEST_CASE("kelso book build makes a book, and replaces no other kind of file") {
  const BookBuilding job;
  write_file(job.book, "");
  CHECK(job.build("--nodes 200").status == 0);
  CHECK_CONTAINS(run_kelso({"book", "show", "11-15", "23-19", "--book", job.book}).out, "\n* ");

  for (const char* words : {"--nodes 200", "--nodes 200 --force"}) {
    const ProgramRun refused = run_kelso(job.arguments(words, job.openings));
    CHECK(refused.status == 1);
    CHECK_CONTAINS(refused.err, "openings.txt': it is not a Kelso book file");
    CHECK(read_file(job.openings) == "11-15 23-19\n");
  }
}

TEST_CASE("kelso book build obeys each setting on a resume, or says why not") {
  const BookBuilding job;
  REQUIRE(job.build("--nodes 200").status == 0);
  const std::string first = job.bytes();
  CHECK_CONTAINS(job.build("--nodes 200").out, "is unchanged");
  CHECK_CONTAINS(job.build("--nodes 100").err, "that had more than these --nodes");
  CHECK_CONTAINS(job.build("--nodes 200 --option Threads=2").err, "Threads has no effect");
  CHECK_CONTAINS(job.build("--nodes 200 --option EndgamePieces=0").err, "searches still to come");
  const ProgramRun other_weights = job.build("--nodes 200 --option EvalFile=handwritten");
  CHECK(other_weights.status == 1);
  CHECK_CONTAINS(other_weights.err, "come from other weights");
  CHECK(job.bytes() == first);

  CHECK_CONTAINS(job.build("--nodes 900").err, "positions to 900 nodes");
  for (const auto& [position, entry] : book::decode(job.bytes()).entries) CHECK(entry.nodes == 900);
  CHECK(job.build("--nodes 200 --force").status == 0);
  CHECK(job.bytes() == first);
}

TEST_CASE("kelso book build adds to a book of version 1, and searches it again only on request") {
  const BookBuilding job;
  write_file(job.book, read_file(data_file("book_v1.book")));
  const Position position = game_of(Position::start(), "11-15 22-18 15x22").position();
  const auto entry = [&] { return book::decode(job.bytes()).entries.at(position); };
  const Score earlier = entry().moves.at(0).first_score;
  CHECK_CONTAINS(job.build("--nodes 200").err, "3 positions from a book of version 1");
  CHECK(entry().moves.at(0).first_score == earlier);
  CHECK(entry().nodes == 0);
  CHECK_CONTAINS(job.build("--nodes 200 --deepen").err, "deepening 3 positions");
  CHECK(entry().nodes == 200);
}

TEST_CASE("kelso book build grows from games, and names the move that lost one") {
  const BookBuilding job;
  const std::string games = to_text(job.folder / "games.pdn");
  write_file(games,
             "[Event \"A\"]\n1. 11-15 23-19 1/2-1/2\n\n[Event \"B\"]\n1. 11-14 1-0\n\n"
             "[Event \"C\"]\n1. 9-14 21-17 2. 14x21 22-18 1-0\n");
  const auto build = [&](const char* flag, const std::string& file) {
    return run_kelso({"book", "build", job.book, "--nodes", "2000", "--searches", "4", "--hash",
                      "1", flag, file});
  };
  const ProgramRun grown = build("--games", games);
  CHECK(grown.status == 0);
  CHECK_CONTAINS(grown.err, "games.pdn:5: game 2: ");
  CHECK_CONTAINS(grown.out, "has 6 positions");
  CHECK_CONTAINS(build("--lost", games).out, "game 3: 1... 21-17 lost; the book plays ");
  CHECK_CONTAINS(build("--lost", job.openings).err, "no game in the --lost files has a winner");
}

TEST_CASE("kelso book build refuses a book that another is writing, new or old") {
  const BookBuilding job;
  for (int turn = 0; turn < 2; ++turn) {
    {
      const AtomicFile claim(path_from_text(job.book));
      const ProgramRun second = job.build("--nodes 1000000000");
      CHECK(second.status == 1);
      CHECK_CONTAINS(second.err, "my opening.book': another Kelso is writing it");
    }
    CHECK(job.build("--nodes 200").status == 0);
  }
}

TEST_CASE("kelso book show reads the embedded book when it is given no other") {
  CHECK_CONTAINS(run_kelso({"book", "show", "11-15", "23-19", "8-11"}).out, "\n* ");
}

TEST_CASE("the text protocol and kelso play answer from a book") {
  const std::string book = to_text(data_file("book_v1.book"));
  const ProgramRun run = run_kelso({},
                                   "setoption name OwnBook value true\n"
                                   "setoption name BookFile value " +
                                       book + "\nposition startpos moves 11-15\ngo depth 5\n");
  CHECK_CONTAINS(run.out, "score cp -3 nodes 0 ");
  CHECK_CONTAINS(run.out, "bestmove 22-18 ponder 15x22");
  CHECK_CONTAINS(
      run_kelso({"play", "--as", "first", "--level", "10", "--book", book}, "11-15\n15x22\n").out,
      "Kelso plays 25x18.");
}

}  // namespace kelso::test

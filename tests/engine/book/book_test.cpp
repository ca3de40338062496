#include "engine/book/book.hpp"

#include <set>

#include "engine/book/book_file.hpp"
#include "engine/engine.hpp"
#include "engine/games/openings.hpp"
#include "engine/platform/files.hpp"
#include "engine/support/sealed_file.hpp"
#include "tests/support/book_checks.hpp"
#include "tests/support/testing.hpp"

namespace kelso::test {
namespace {

// At the start: 11-15 (+3), 9-14 (+2), 9-13 (-20). After 11-15: 22-18. After 15x22: both jumps.
std::filesystem::path sample_book() {
  return data_file("book_v1.book");
}

// The error for the sample with `bytes` put at `offset` in its contents, and a checksum to match.
std::string error_with_patch(std::size_t offset, std::string_view bytes) {
  constexpr SealedFormat kFormat{.magic = "KELSOBOK", .version = 1, .name = "book"};
  std::string contents(kFormat.unseal(read_file(sample_book())));
  contents.replace(offset, bytes.size(), bytes);
  return error_from([&] { book::decode(kFormat.seal(contents)); });
}

Engine engine_with_sample_book() {
  return Engine(
      {.hash_megabytes = 1, .seed = 1, .own_book = true, .book_file = to_text(sample_book())});
}

}  // namespace

TEST_CASE("a book of each format version gives its moves, values and lines") {
  for (const char* name : {"book_v1.book", "book_v2.book", "book_v3.book"}) {
    CAPTURE(name);
    for (const Book& book : {Book(data_file(name)), Book::from_bytes(read_file(data_file(name)))}) {
      CHECK(book.size() == 3);
      std::string listing;
      for (const BookMove& move : book.moves(Position::start())) {
        listing += to_text(move.move) + (move.is_good ? "! " : " ") +
                   std::to_string(move.value.value()) + " (" + to_text(move.line) + ") ";
      }
      CHECK(listing == "11-15! 3 (11-15 22-18 15x22 25x18) 9-14! 2 (9-14) 9-13 -20 (9-13) ");
      CHECK(book.value_of_others(Position::start()) == -26_cp);
      const Position out_of_book = game_of(Position::start(), "9-13").position();
      CHECK(book.moves(out_of_book).empty());
      CHECK(!book.value_of_others(out_of_book));
    }
  }
}

TEST_CASE("a book keeps what a build needs to resume, as far as its version records it") {
  const book::Contents first = book::load(sample_book());
  const book::Entry& start = first.entries.at(Position::start());
  CHECK(start.searches == 7);
  CHECK(start.moves.at(0).first_score == 5_cp);
  CHECK(start.nodes == 0);
  CHECK(first.weights == 0);

  for (const char* name : {"book_v2.book", "book_v3.book"}) {
    const book::Contents later = book::load(data_file(name));
    CHECK(later.entries.at(Position::start()).searches == 7);
    CHECK(later.entries.at(Position::start()).nodes == 123456);
    CHECK(later.entries.at(Position::start()).width == 9);
    CHECK(later.weights == 1);
    CHECK(book::encode(later) == read_file(data_file("book_v3.book")));
  }
}

TEST_CASE("a book with any byte changed or cut off is refused as damaged") {
  const auto is_damaged = [](std::string_view bytes) {
    try {
      Book::from_bytes(bytes);
      return false;
    } catch (const Error& error) {
      return error.kind() == ErrorKind::Damaged;
    }
  };
  for (const char* name : {"book_v1.book", "book_v2.book", "book_v3.book"}) {
    const std::string file = read_file(data_file(name));
    for (std::size_t at = 0; at < file.size(); ++at) {
      std::string changed = file;
      changed[at] ^= 1;
      CHECK(is_damaged(changed));
      CHECK(is_damaged(file.substr(0, at)));
    }
  }
}

TEST_CASE("a book with a right checksum and wrong contents is refused") {
  const std::string file = read_file(sample_book());
  CHECK_CONTAINS(error_with_patch(4, "\x01"), "an impossible position");
  CHECK_CONTAINS(error_with_patch(18, "\x02"), "an impossible position");
  CHECK_CONTAINS(error_with_patch(19, {"\0", 1}), "no choice of moves");
  CHECK_CONTAINS(error_with_patch(16, {"\0\x80", 2}), "a wrong count of moves");
  CHECK_CONTAINS(error_with_patch(20, "\x01"), "an illegal or repeated move for B:W21,");
  CHECK_CONTAINS(error_with_patch(28, file.substr(36, 4)), "an illegal or repeated move");
  CHECK_CONTAINS(error_with_patch(27, "\x70"), "a score out of range");
  CHECK_CONTAINS(error_with_patch(file.size() - 16, file.substr(16)), "two entries");
  CHECK_CONTAINS(error_with_patch(file.size() - 16, "more"), "cut short");
}

TEST_CASE("with OwnBook the engine does not search, and varies among equal moves") {
  Engine engine = engine_with_sample_book();
  std::set<std::string> played;
  for (int turn = 0; turn < 30; ++turn) {
    const SearchResult result = engine.search(Game(), {.depth = 3_ply});
    CHECK(result.from_book);
    CHECK(result.nodes == 0);
    CHECK(result.score() == (to_text(*result.best_move()) == "11-15" ? 3_cp : 2_cp));
    played.insert(to_text(*result.best_move()));
  }
  CHECK(played == std::set<std::string>{"11-15", "9-14"});

  const SearchResult forced =
      engine.search(game_of(Position::start(), "11-15 22-18"), {.depth = 3_ply});
  CHECK(forced.from_book);
  CHECK(forced.score() == 3_cp);
}

TEST_CASE("the book is left alone where a search is wanted") {
  Engine engine = engine_with_sample_book();
  const auto is_searched = [&](const Game& game, SearchLimits limits = {}) {
    limits.depth = 2_ply;
    return !engine.search(game, limits).from_book;
  };
  CHECK(is_searched(game_of(Position::start(), "9-13")));
  CHECK(is_searched(Game(Position::start(), CaptureRule::MostPieces)));
  CHECK(is_searched(Game(), {.analysis = true}));
  CHECK(is_searched(Game(), {.only_moves = Game().legal_moves()}));
  engine.set_option("Skill Level", "9");
  CHECK(is_searched(Game()));
  engine.set_option("Skill Level", "10");
  CHECK_FALSE(is_searched(Game()));
  engine.set_option("OwnBook", "false");
  CHECK(is_searched(Game()));
}

TEST_CASE("a book move is not played where a search would be larger than those behind it") {
  // Each of the sample's positions had 123,456 nodes. 11-15 has three on its line, and 9-14 one.
  Engine engine = engine_with_sample_book();
  engine.set_option("BookFile", to_text(data_file("book_v3.book")));
  const auto played = [&](SearchLimits limits) {
    limits.depth = 1_ply;
    std::set<std::string> moves;
    for (int turn = 0; turn < 30; ++turn) {
      const SearchResult result = engine.search(Game(), limits);
      moves.insert(result.from_book ? to_text(*result.best_move()) : "searched");
    }
    return moves;
  };
  using Moves = std::set<std::string>;
  CHECK(played({.nodes = 123'456}) == Moves{"11-15", "9-14"});
  CHECK(played({.nodes = 123'457}) == Moves{"11-15"});
  CHECK(played({.nodes = 400'000}) == Moves{"searched"});
  CHECK(played({.move_time = Milliseconds(10)}) == Moves{"11-15", "9-14"});
  CHECK(played({.move_time = Milliseconds(1000)}) == Moves{"searched"});
  CHECK(played({.clock = GameClock{Milliseconds(60'000)}}) == Moves{"searched"});

  engine.set_option("BookFile", "");
  CHECK(!played({.move_time = Milliseconds(60'000)}).contains("searched"));
  engine.set_option("BookFile", to_text(sample_book()));
  CHECK(played({.move_time = Milliseconds(60'000)}) == Moves{"11-15", "9-14"});
}

TEST_CASE("a bad BookFile is refused by name, and the old book stays") {
  const TemporaryFolder folder;
  write_file(folder / "letter.book", "Dear Sir");
  write_file(folder / "empty.book", "");
  Engine engine = engine_with_sample_book();
  for (const char* name : {"letter.book", "empty.book", "missing.book", "."}) {
    const std::string path = to_text(folder / name);
    CHECK_CONTAINS(error_from([&] { engine.set_option("BookFile", path); }),
                   "cannot use the book '" + path + "': ");
  }
  CHECK(engine.search(Game(), {.depth = 1_ply}).from_book);
}

TEST_CASE("OwnBook plays from the embedded book") {
  Engine engine({.hash_megabytes = 1});
  CHECK(!engine.search(Game(), {.depth = 1_ply}).from_book);
  engine.set_option("OwnBook", "true");
  CHECK(engine.search(Game(), {.depth = 1_ply}).from_book);
  CHECK(engine.take_warnings().empty());
}

TEST_CASE("the embedded book is small, and covers the start and each ballot") {
  CHECK(book::embedded_file().size() <= 4'000'000);
  const Book book;
  CHECK(Book::from_bytes(book::embedded_file()).size() == book.size());
  for (const Opening& ballot : load_openings("3move")) {
    CAPTURE(ballot.name);
    check_book_covers(book, ballot.game);
  }
}

}  // namespace kelso::test

#include "bench/make/book/builder.hpp"

#include <algorithm>
#include <limits>

#include "bench/make/book/drop_out.hpp"
#include "bench/make/book/graph.hpp"
#include "bench/make/book/resuming.hpp"
#include "bench/match/opening_maker.hpp"
#include "engine/book/book_file.hpp"
#include "engine/support/error.hpp"
#include "tests/support/book_checks.hpp"
#include "tests/support/testing.hpp"

namespace kelso::test {
namespace {

Position position_after(std::string_view moves) {
  return game_of(Position::start(), moves).position();
}

// As if a search after `moves` had found `move`, with `score`.
void record_search(book::Graph& graph, std::string_view moves, std::string_view move, Score score) {
  const Position position = position_after(moves);
  graph.record(position, Line{.score = score, .moves = {parse_move(position, move)}}, 1);
}

struct BuildRun {
  book::Entries book;
  int searches = 0;
  bool finished = false;
};

std::vector<Game> openings_to_build() {
  return {game_of(Position::start(), "11-15 23-19 8-11"),
          game_of(Position::start(), "11-15 22-18 15x22")};
}

BuildRun run_build(const book::Entries& earlier, const book::Repertoire& repertoire,
                   book::BuildSettings settings, int stop_after = std::numeric_limits<int>::max()) {
  BuildRun run{earlier};
  settings.engine.hash_megabytes = 1;
  settings.engine.endgame_pieces = 4;
  const book::BuildResult result = book::build(
      earlier, repertoire, settings,
      {.save =
           [&](const book::Entries& book) {
             run.book = book::decode(book::encode({book})).entries;
           },
       .on_progress = [&](double, const book::Entries&) { return ++run.searches <= stop_after; }});
  CHECK(result.book == run.book);
  run.finished = result.is_finished;
  return run;
}

BuildRun run_build(const book::Entries& earlier, const book::BuildSettings& settings,
                   int stop_after = std::numeric_limits<int>::max()) {
  return run_build(earlier, book::Repertoire{.openings = openings_to_build()}, settings,
                   stop_after);
}

BuildRun run_build(const book::Entries& earlier, int searches, int threads = 1,
                   int stop_after = std::numeric_limits<int>::max()) {
  return run_build(earlier, {.searches = searches, .nodes = 300, .threads = threads}, stop_after);
}

// The value of `move` by plain negamax over the first scores at the book's edge.
Score negamax_in_book(const book::Entries& book, Position position, const book::ListedMove& move) {
  int sign = -1;
  for (position = position.after(move.move); legal_moves(position).size() == 1; sign = -sign) {
    position = position.after(legal_moves(position).front());
  }
  const auto found = book.find(position);
  if (found == book.end()) return move.first_score;
  Score best = found->second.others.value_or(-kInfinity);
  for (const book::ListedMove& reply : found->second.moves) {
    best = std::max(best, negamax_in_book(book, position, reply));
  }
  return best * sign;
}

void check_values(const BuildRun& run) {
  CHECK(run.finished);
  for (const auto& [position, entry] : run.book) {
    for (const book::ListedMove& move : entry.moves) {
      CHECK(move.value.value() == negamax_in_book(run.book, position, move).value());
    }
  }
}

void check_built_book(const BuildRun& run) {
  check_values(run);
  const Book book = Book::from_bytes(book::encode({run.book}));
  for (const Game& opening : openings_to_build()) check_book_covers(book, opening);
}

}  // namespace

TEST_CASE("a book's values are backed up through each way to a position") {
  book::Graph graph({});
  record_search(graph, "9-13", "24-20", 0_cp);
  record_search(graph, "9-13 24-20", "10-14", 0_cp);
  record_search(graph, "10-14", "24-20", 0_cp);
  record_search(graph, "10-14 24-20", "9-13", 0_cp);
  record_search(graph, "9-13 24-20 10-14", "22-18", -40_cp);
  for (const char* first : {"9-13", "10-14"}) {
    CHECK(graph.book().at(position_after(first)).moves.at(0).value == -40_cp);
    CHECK(graph.book().at(position_after(first)).good_moves().empty());
  }
}

TEST_CASE("a move that leads into the book is listed without a search") {
  book::Graph graph({});
  record_search(graph, "9-13", "22-18", 30_cp);
  CHECK(graph.moves_to_search(Position::start()).size() == 6);
  record_search(graph, "", "11-15", 4_cp);
  const book::Entry& start = graph.book().at(Position::start());
  CHECK(to_text(start.moves.at(1).move) == "9-13");
  CHECK(start.moves.at(1).value == -30_cp);
}

TEST_CASE("a book grows along good moves, and not after a mistake") {
  book::Graph graph({});
  const auto next = [&] { return book::likeliest_exit(graph.book(), Position::start(), 6_cp); };
  CHECK(next() == Position::start());
  record_search(graph, "", "11-15", 0_cp);
  record_search(graph, "", "9-13", -60_cp);
  CHECK(next() == position_after("11-15"));
  record_search(graph, "11-15", "23-19", 0_cp);
  CHECK(next() == position_after("11-15 23-19"));
  // Now 23-19 is refuted, so White's other moves need a look.
  record_search(graph, "11-15 23-19", "8-11", 50_cp);
  CHECK(next() == position_after("11-15"));
}

TEST_CASE("a built book covers its openings, with every value backed up") {
  check_built_book(run_build({}, 1));
  check_built_book(run_build({}, 40, 2));
  const BuildRun run = run_build({}, 40);
  check_built_book(run);
  CHECK(run.book.size() >= 30);
  CHECK(book::encode({run_build({}, 40).book}) == book::encode({run.book}));
}

TEST_CASE("a stopped book build resumes, and a finished one has nothing to do") {
  const BuildRun stopped = run_build({}, 30, 1, 25);
  CHECK_FALSE(stopped.finished);
  CHECK(stopped.book.at(openings_to_build().front().position()).searches == 25);

  const BuildRun resumed = run_build(stopped.book, 30);
  check_built_book(resumed);
  for (const auto& [position, entry] : stopped.book) {
    CHECK(resumed.book.at(position).moves.size() >= entry.moves.size());
  }
  CHECK(resumed.searches < run_build({}, 30).searches);
  CHECK(run_build(resumed.book, 30).searches == 0);
}

TEST_CASE("more nodes replace every score of a book, and its values stay backed up") {
  // No search finds a lead of 40 men this early, so these marks show what is left of the old book.
  constexpr Score kMark = 4000_cp;
  book::Entries marked = run_build({}, 20).book;
  for (auto& [position, entry] : marked) {
    if (entry.others) entry.others = -kMark;
    for (book::ListedMove& move : entry.moves) {
      move.value = kMark;
      if (!book::value_after(marked, position, move.move)) move.first_score = kMark;
    }
  }
  const book::BuildSettings deeper{.searches = 20, .nodes = 600, .threads = 2};
  const BuildRun stopped = run_build(marked, deeper, 5);
  CHECK(book::positions_to_deepen(stopped.book, deeper).size() == marked.size() - 5);

  const BuildRun run = run_build(stopped.book, deeper);
  check_built_book(run);
  for (const auto& [position, entry] : marked) {
    const book::Entry& deepened = run.book.at(position);
    CHECK(deepened.nodes == 600);
    CHECK(deepened.moves.size() >= entry.moves.size());
    CHECK(abs(deepened.others.value_or(kDraw)) < kMark / 2);
    for (const book::ListedMove& move : deepened.moves) CHECK(abs(move.value) < kMark / 2);
  }
  CHECK(run_build(run.book, deeper).searches == 0);
  CHECK(run_build(run.book, 20).searches == 0);
}

TEST_CASE("positions that are added with fewer nodes are the only ones to be deepened later") {
  const book::BuildSettings deep{.searches = 10, .nodes = 600};
  const book::Entries first = run_build({}, deep).book;
  const book::Entries wider = run_build(first, 20).book;
  const std::vector<Position> shallow = book::positions_to_deepen(wider, deep);
  for (const auto& [position, entry] : wider) {
    const bool is_new = !first.contains(position);
    if (!is_new && first.at(position).moves.size() != entry.moves.size()) continue;
    CHECK(std::ranges::count(shallow, position) == (is_new ? 1 : 0));
  }
  CHECK(wider.size() > first.size());
}

TEST_CASE("another width gives each opening its searches again") {
  const book::Entries narrow = run_build({}, 20).book;
  const book::BuildSettings wide{.searches = 20, .nodes = 300, .width = 50};
  const BuildRun run = run_build(narrow, wide);
  check_built_book(run);
  CHECK(run.searches >= 40);
  CHECK(run.book.size() > narrow.size());
  CHECK(run_build(run.book, wide).searches == 0);
}

TEST_CASE("play counts go through transpositions, and put each position after its successors") {
  book::PlayCounts counts;
  counts.add(game_of(Position::start(), "9-13 24-20 10-14 22-18 5-9"), 4);
  counts.add(game_of(Position::start(), "10-14 24-20 9-13 22-18 5-9"), 4);
  const std::vector<Position> common = counts.positions(2);
  CHECK(common.size() == 3);
  CHECK(std::ranges::find(common, position_after("9-13 24-20 10-14 22-18")) <
        std::ranges::find(common, position_after("9-13 24-20 10-14")));
  CHECK(counts.positions(1).size() == 7);
  CHECK(counts.positions(1).back() == Position::start());

  book::PlayCounts kings;
  kings.add(game_of(parse_fen("B:WK32,30:BK1,2"), "2-7 32-27 1-5 27-32"), 30);
  CHECK(kings.positions(1).size() == 2);
}

TEST_CASE("a book that grows from games lists their moves, and has a good one at each turn") {
  Random random(1);
  std::vector<Game> games;
  book::PlayCounts counts;
  for (int number = 0; number < 60; ++number) {
    games.push_back(match::random_walk(Game(), 8, random));
    counts.add(games.back(), 8);
  }
  const book::Repertoire repertoire{.played = counts.positions(1)};
  const book::BuildSettings settings{.nodes = 300, .threads = 2};
  const BuildRun stopped = run_build(run_build({}, 10).book, repertoire, settings, 20);
  CHECK_FALSE(stopped.finished);
  const BuildRun run = run_build(stopped.book, repertoire, settings);
  check_values(run);
  for (const Game& game : games) {
    for (int ply = 0; ply <= game.plies(); ++ply) {
      const Position& position = game.positions()[ply];
      if (legal_moves(position).size() == 1) continue;
      const book::Entry& entry = run.book.at(position);
      CHECK(!entry.good_moves().empty());
      if (ply == game.plies() || legal_moves(game.positions()[ply + 1]).size() == 1) continue;
      CHECK(std::ranges::count(entry.moves, game.moves()[ply], &book::ListedMove::move) == 1);
    }
  }
  CHECK(run_build(run.book, repertoire, settings).searches == 0);
}

TEST_CASE("a book that plays a losing move is mended by the game that it lost") {
  // 9-14 21-17 is barred from ballots, since it gives away a man.
  book::Graph graph({});
  record_search(graph, "9-14", "21-17", 0_cp);
  const Game game = game_of(Position::start(), "9-14 21-17 14x21 22-18 11-15 18x11 8x15");
  const book::Repertoire repertoire{.lost = {{game, Side::White}}};
  const book::BuildSettings settings{.searches = 10, .nodes = 2000};
  book::Entries faulty = graph.book();
  faulty.begin()->second.nodes = 2000;
  const BuildRun run = run_build(faulty, repertoire, settings);
  check_values(run);
  CHECK(book::losing_ply(run.book, repertoire.lost.front()) == 1);
  CHECK(!book::losing_ply(run.book, {game, Side::Black}));
  const book::Entry& mended = run.book.at(position_after("9-14"));
  CHECK(mended.searches == 10);
  CHECK(!mended.good_moves().empty());
  CHECK(!mended.good_moves().contains(game.moves()[1]));
  CHECK(run_build(run.book, repertoire, settings).searches == 0);
}

TEST_CASE("a book build that fails saves what it has done") {
  std::size_t saved = 0;
  const auto fail_later = [](double, const book::Entries& book) {
    if (book.size() == 3) throw Error("the terminal is closed");
    return true;
  };
  CHECK(error_from([&] {
          book::build({}, {.openings = openings_to_build()},
                      {.nodes = 100, .engine = {.hash_megabytes = 1}},
                      {[&](const book::Entries& book) { saved = book.size(); }, fail_later});
        }) == "the terminal is closed");
  CHECK(saved == 3);
}

}  // namespace kelso::test

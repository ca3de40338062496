#include <algorithm>
#include <set>
#include <thread>

#include "engine/engine.hpp"
#include "engine/search/time_manager.hpp"
#include "engine/support/error.hpp"
#include "tests/support/long_games.hpp"
#include "tests/support/random_positions.hpp"
#include "tests/support/testing.hpp"

namespace kelso::test {
namespace {

Engine engine_without_tables(Settings settings = {}) {
  settings.hash_megabytes = 1;
  settings.endgame_pieces = 0;
  return Engine(settings);
}

// Every move to `depth`, and then every jump.
Score minimax(const Engine& engine, const Position& position, int depth, int ply) {
  const MoveList moves = legal_moves(position);
  if (moves.empty()) return loss_in(ply);
  if (depth <= 0 && !moves.front().is_jump()) return engine.evaluate(position);
  Score best = -kInfinity;
  for (const Move move : moves)
    best = std::max(best, -minimax(engine, position.after(move), depth - 1, ply + 1));
  return best;
}

Game after_line(Game game, const Line& line) {
  for (const Move move : line.moves) {
    REQUIRE(game.legal_moves().contains(move));
    game.play(move);
  }
  return game;
}

}  // namespace

TEST_CASE("with pruning off, the search's value is that of plain minimax") {
  Engine engine = engine_without_tables({.multi_pv = 2});
  engine.tune({.selective = false});
  int turn = 0;
  for (const Position& position : varied_positions(7, 40)) {
    CAPTURE(position);
    const int depth = 1 + turn++ % 4;
    const SearchResult result = engine.search(Game(position), {.depth = Depth(depth)});
    REQUIRE(result.score().value() == minimax(engine, position, depth, 0).value());
    for (const Line& line : result.lines) {
      REQUIRE(line.score == -minimax(engine, position.after(line.moves[0]), depth - 1, 1));
    }
  }
}

TEST_CASE("the search gives a man to take two") {
  Engine engine = engine_without_tables();
  const std::string fen = "B:W18,19,28,32:B1,6,10,11";
  for (const auto& [position, shot] :
       {std::pair{parse_fen(fen), "10-15"}, {parse_fen(fen).turned(), "23-18"}}) {
    const Line line = engine.search(Game(position), {.depth = 8_ply}).lines.front();
    CHECK(to_text(line.moves[0]) == std::string(shot));
    CHECK(count(line.moves[1].captured()) == 1);
    CHECK(count(line.moves[2].captured()) == 2);
    CHECK(line.score > 50_cp);
  }
}

TEST_CASE("the search takes the fastest win, and its line reaches the end") {
  Engine engine = engine_without_tables();
  int checked = 0;
  for (const auto& row : read_table("endgame_values.tsv")) {
    const int plies = std::stoi(row[2]);
    if (row[1] == "draw" || plies == 0 || plies > 9) continue;
    CAPTURE(row[0]);
    const Game game(parse_fen(row[0]));
    const SearchResult result = engine.search(game, {.depth = 24_ply});
    CHECK(result.score().value() == (row[1] == "win" ? win_in(plies) : loss_in(plies)).value());
    CHECK(std::ssize(result.lines[0].moves) == plies);
    CHECK(after_line(game, result.lines[0]).ending() == Ending::NoMoves);
    ++checked;
  }
  CHECK(checked > 10);
}

TEST_CASE("the search sees that a side with few steps can be blocked") {
  Engine engine = engine_without_tables();
  const Position position = parse_fen("W:W13,K19,22,25,26:B1,20,28,K31,K32");
  const Position blocking = position.after(parse_move(position, "19-24"));
  const Score exact = -minimax(engine, blocking, 6, 1);
  REQUIRE(is_decisive(exact));
  for (const Position& view : {position, position.turned()}) {
    CHECK(engine.search(Game(view), {.nodes = 100'000}).score().value() == exact.value());
  }
}

TEST_CASE("a slow sacrifice is found although a quiet move looks better at first") {
  // The seven-piece tables show that each sacrifice wins.
  for (const auto& [fen, sacrifice] : {std::pair{"B:WK7,K10,21,29:B5,K18,K22,K26", "18-14"},
                                       {"W:WK8,9,K14,K22:B5,16,K23,K24", "14-18"},
                                       {"B:W10,11,21,24:B1,3,15,K23", "15-19"}}) {
    CAPTURE(std::string(fen));
    Engine engine({.hash_megabytes = 16, .endgame_pieces = 4});
    const SearchResult result = engine.search(Game(parse_fen(fen)), {.nodes = 1'500'000});
    CHECK(to_text(result.lines.front().moves[0]) == std::string(sacrifice));
  }
}

TEST_CASE("a lost side claims a third repetition, but not a second") {
  Engine engine = engine_without_tables();
  const Position start = parse_fen("B:WK32:BK1,K2,K3");
  const SearchResult second = engine.search(game_of(start, "1-5 32-28 5-1"), {.depth = 8_ply});
  CHECK(second.score() < -100_cp);
  const SearchResult third =
      engine.search(game_of(start, "1-5 32-28 5-1 28-32 1-6 32-27 6-1"), {.depth = 8_ply});
  CHECK(third.score() == kDraw);
  CHECK(to_text(*third.best_move()) == "27-32");
}

TEST_CASE("the search sees the 80-ply rule, whatever the table remembers") {
  Engine engine = engine_without_tables();
  const Position ahead = parse_fen("B:WK32:BK1,K2,K3");
  CHECK(engine.search(quiet_game_to(ahead, 2), {.depth = 10_ply}).score() > 100_cp);
  CHECK(engine.search(quiet_game_to(ahead, 76), {.depth = 10_ply}).score() == kDraw);
  CHECK(engine.search(quiet_game_to(ahead, 2), {.depth = 10_ply}).score() > 100_cp);
  CHECK(engine.search(quiet_game_to(ahead, 90), {.depth = 10_ply}).best_move());

  const SearchResult block =
      engine.search(quiet_game_to(parse_fen(kBlockInOne), 79), {.depth = 4_ply});
  CHECK(block.score() == win_in(1));
}

TEST_CASE("lines are legal, distinct and in order under any limit") {
  Random random(8);
  for (const int threads : {1, 3}) {
    Engine engine(
        {.hash_megabytes = 1, .threads = threads, .multi_pv = threads, .endgame_pieces = 4});
    for (const Position& position : varied_positions(9, 100)) {
      const Game game(position, random.below(2) == 0 ? CaptureRule::Free : CaptureRule::MostPieces);
      const SearchResult result = engine.search(game, {.nodes = random.below(3000)});
      REQUIRE(std::ssize(result.lines) == std::min(threads, game.legal_moves().size()));
      REQUIRE(std::ranges::is_sorted(result.lines, std::greater{}, &Line::score));
      std::set<Key> outcomes;
      for (const Line& line : result.lines) {
        after_line(game, line);
        REQUIRE(outcomes.insert(position.after(line.moves[0]).key()).second);
      }
    }
  }
}

TEST_CASE("the search keeps to the moves that it is given") {
  Engine engine = engine_without_tables();
  SearchLimits limits{.depth = 6_ply};
  limits.only_moves.push_back(parse_move(Position::start(), "9-13"));
  CHECK(engine.search(Game(), limits).best_move() == limits.only_moves.front());
  CHECK_CONTAINS(error_from([&] { engine.search(game_of(Position::start(), "9-13"), limits); }),
                 "not legal");
}

TEST_CASE("a new game forgets everything, and every kernel builds the same tree") {
  Engine engine = engine_without_tables();
  const auto nodes = [](Engine& searcher) {
    return searcher.search(Game(), {.depth = 11_ply}).nodes;
  };
  const std::uint64_t first = nodes(engine);
  CHECK(nodes(engine) != first);
  engine.new_game();
  CHECK(nodes(engine) == first);
  for (const Kernel kernel : runnable_kernels()) {
    Engine slower = engine_without_tables({.kernel = kernel});
    CHECK(nodes(slower) == first);
  }
}

TEST_CASE("the search stops at its node limit, and early on a forced move") {
  Engine engine = engine_without_tables();
  const std::uint64_t nodes = engine.search(Game(), {.nodes = 5000}).nodes;
  CHECK(nodes >= 5000);
  CHECK(nodes < 5100);
  const Game forced = game_of(Position::start(), "11-15 22-18");
  CHECK(engine.search(forced, {.move_time = std::chrono::hours(1)}).nodes < 5000);
  CHECK(engine.search(Game(), {.clock = GameClock{Milliseconds(-5)}}).depth == 1_ply);
}

TEST_CASE("a forced move is searched like any other when its score is wanted") {
  const Game forced = game_of(Position::start(), "11-15 22-18");
  const SearchLimits limits{
      .move_time = Milliseconds(2000), .nodes_per_millisecond = 10, .score_forced_move = true};
  CHECK(engine_without_tables().search(forced, limits).nodes > 19'000);
}

TEST_CASE("a search for a mate finds one of that length, or ends without") {
  Engine engine({.hash_megabytes = 1, .skill_level = 1, .endgame_pieces = 4, .own_book = true});
  int checked = 0;
  for (const auto& row : read_table("endgame_values.tsv")) {
    const int plies = std::stoi(row[2]);
    if (row[1] != "win" || plies > 9) continue;
    CAPTURE(row[0]);
    const SearchResult result = engine.search(Game(parse_fen(row[0])), {.mate = (plies + 1) / 2});
    CHECK(result.score().value() == win_in(plies).value());
    ++checked;
  }
  CHECK(checked > 3);
  const SearchResult none = engine.search(Game(), {.mate = 1});
  CHECK(!none.from_book);
  CHECK(!is_decisive(none.score()));
}

TEST_CASE("the stop callback ends a search, and is called only on the caller's thread") {
  Engine engine = engine_without_tables({.threads = 2});
  std::vector<std::thread::id> callers;
  const SearchControl control([&] {
    callers.push_back(std::this_thread::get_id());
    return callers.size() == 5;
  });
  CHECK(engine.search(Game(), {}, control).best_move());
  CHECK(callers == std::vector(5, std::this_thread::get_id()));

  const SearchControl throwing([]() -> bool { throw Error("interrupted"); });
  CHECK_CONTAINS(error_from([&] { engine.search(Game(), {}, throwing); }), "interrupted");
  CHECK(engine.search(Game(), {.depth = 3_ply}).depth == 3_ply);
}

TEST_CASE("a book move comes with the book's value, and the other moves' can be asked for") {
  Engine engine = engine_without_tables({.own_book = true});
  const Line played = engine.search(Game(), {.depth = 1_ply}).lines.front();
  const std::vector<Line> listed = engine.book_lines(Game());
  const auto same = std::ranges::find(listed, played.moves, &Line::moves);
  REQUIRE(same != listed.end());
  CHECK(same->score == played.score);
  CHECK(engine_without_tables().book_lines(Game()).empty());
}

TEST_CASE("the tuner's search, given the built-in numbers, builds the built-in tree") {
  const auto nodes = [](const std::optional<SearchTuning>& tuning) {
    Engine engine = engine_without_tables();
    if (tuning) engine.tune(*tuning);
    return engine.search(Game(), {.depth = 11_ply}).nodes;
  };
  CHECK(nodes(kBuiltInTuning) == nodes(std::nullopt));
  CHECK(nodes(SearchTuning{.razor_depth = 0}) != nodes(std::nullopt));
}

TEST_CASE("after a new game, a search is that of a new engine, whatever came before") {
  Engine used = engine_without_tables();
  Random random(11);
  for (const Position& position : varied_positions(12, 20)) {
    CAPTURE(position);
    used.new_game();
    // On both sides of the size at which the whole transposition table is wiped.
    used.search(Game(position), {.nodes = 200 << random.below(7)});
    used.new_game();
    const SearchResult again = used.search(Game(position), {.depth = 6_ply});
    const SearchResult fresh = engine_without_tables().search(Game(position), {.depth = 6_ply});
    REQUIRE(again.nodes == fresh.nodes);
    REQUIRE(again.best_line().moves == fresh.best_line().moves);
  }
}

TEST_CASE("more lines than there are moves means all of them") {
  Engine engine = engine_without_tables();
  engine.set_option("MultiPV", "1000");
  CHECK(engine.search(Game(), {.depth = 2_ply}).lines.size() == 7);
}

TEST_CASE("a search whose time is counted in nodes keeps within its budget") {
  constexpr int kPace = 10;
  const SearchLimits limits{.clock = GameClock{Milliseconds(60'000)},
                            .nodes_per_millisecond = kPace};
  const TimeBudget budget = budget_for(limits, Milliseconds(0));
  const SearchResult found = engine_without_tables().search(Game(), limits);
  CHECK(found.time == std::chrono::microseconds(found.nodes * 1000 / kPace));
  CHECK(found.time > budget.target / 10);
  CHECK(found.time < budget.limit * 1.02);
}

TEST_CASE("within the tables the engine knows the value and keeps it") {
  Engine engine({.hash_megabytes = 1, .endgame_pieces = 4});
  for (const auto& row : read_table("endgame_values.tsv")) {
    CAPTURE(row[0]);
    const SearchResult result =
        engine.search(Game(parse_fen(row[0])), {.nodes = 100, .move_time = std::chrono::hours(1)});
    const Score score = result.score();
    const char* const decided = score > kDraw ? "win" : "loss";
    CHECK(row[1] == (score == kDraw ? "draw" : decided));
    CHECK((score == kDraw || abs(score) >= 10000_cp));
  }
}

}  // namespace kelso::test

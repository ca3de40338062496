#include "engine/endgame/tablebase.hpp"

#include <algorithm>
#include <array>
#include <fstream>
#include <future>
#include <map>

#include "engine/endgame/move_values.hpp"
#include "engine/endgame/tablebase_files.hpp"
#include "engine/engine.hpp"
#include "engine/platform/files.hpp"
#include "tests/support/random_positions.hpp"
#include "tests/support/scoped_variable.hpp"
#include "tests/support/testing.hpp"

namespace kelso {
namespace {

// In the one five-piece slice among the samples. The kings pick off both men.
constexpr std::string_view kKingsAgainstMen = "B:W29,30:BK13,K14,K15";

// Plain minimax over the kings' steps, as far as the 80-ply rule lets them go.
class RuleOracle {
 public:
  RuleOracle(const Tablebase& tablebase, const Game& game) : tablebase_(tablebase), game_(game) {}

  Wdl value_of(const Position& position, Move move, int quiet_plies) {
    const Position next = position.after(move);
    if (!position.is_reversible(move)) return -*tablebase_.probe(next);
    if (!has_legal_move(next)) return Wdl::Win;
    if (quiet_plies + 1 >= kQuietPlyLimit) return Wdl::Draw;
    const auto [entry, is_new] = known_.try_emplace({next.key(), quiet_plies}, Wdl::Draw);
    if (is_new && std::ranges::count(game_.positions(), next) < 2) {
      Wdl best = Wdl::Loss;
      for (const Move reply : legal_moves(next)) {
        best = std::max(best, value_of(next, reply, quiet_plies + 1));
      }
      entry->second = -best;
    }
    return entry->second;
  }

 private:
  const Tablebase& tablebase_;
  const Game& game_;
  std::map<std::pair<Key, int>, Wdl> known_;
};

// Kings' steps at random, as long as they allow no jump and draw no game.
Game shuffled_game(Random& random, int plies) {
  Game game(test::random_board(random, 2, 1, 0.8));
  for (int tries = 0; tries < 1000 && game.plies() < plies && !game.ending(); ++tries) {
    const Move move = random.pick(game.legal_moves());
    if (!game.position().is_reversible(move)) continue;
    game.play(move);
    if (game.ending() || must_jump(game.position())) game.undo();
  }
  return game;
}

}  // namespace

TEST_CASE("the embedded tables give the known values, and best play ends the game") {
  const Tablebase tablebase;
  for (const auto& row : test::read_table("endgame_values.tsv")) {
    CAPTURE(row[0]);
    const Position start = parse_fen(row[0]);
    CHECK(to_text(*tablebase.probe(start)) == row[1]);
    CHECK(to_text(*tablebase.probe(start.turned())) == row[1]);
    CHECK(to_text(*tablebase.value_without_rule(start)) == row[1]);
    CHECK(tablebase.distance_to_end(start).value_or(0) == std::stoi(row[2]));
    if (row[1] == "draw") continue;
    Game game(start);
    for (const Move move : tablebase.best_line(game, 1000)) game.play(move);
    CHECK((game.ending() == Ending::NoMoves));
    CHECK(game.plies() == std::stoi(row[2]));
  }
}

TEST_CASE("a distance to the end follows from those of the successors") {
  const Tablebase tablebase;
  Random random(22);
  for (int tries = 0; tries < 3000; ++tries) {
    const int black = 1 + random.below(3);
    const Position position = test::random_board(random, black, 1 + random.below(4 - black), 0.5);
    const Wdl value = *tablebase.value(position);
    std::vector<int> through;
    for (const Move move : legal_moves(position)) {
      const Position next = position.after(move);
      const std::optional<int> plies = tablebase.distance_to_end(next);
      if (plies && tablebase.value(next) == -value) through.push_back(*plies + 1);
    }
    std::optional<int> expected = value == Wdl::Loss ? std::optional(0) : std::nullopt;
    if (!through.empty()) {
      expected = value == Wdl::Win ? std::ranges::min(through) : std::ranges::max(through);
    }
    INFO(to_fen(position));
    REQUIRE((tablebase.distance_to_end(position) == expected));
  }
}

TEST_CASE("in First Position the loser's line keeps its king and moves its man") {
  const std::vector<Move> line = Tablebase().best_line(Game(parse_fen("W:WK23,K27:B12,K28")), 20);
  CHECK_CONTAINS(to_text(line), "12-16");
  CHECK(std::ranges::none_of(line, &Move::is_jump));
}

TEST_CASE("a search in a small ending gives each move's distance to the end, and its whole line") {
  const Game game(parse_fen("B:W10,30:BK19,28"));
  Engine engine({.hash_megabytes = 1, .multi_pv = 3});
  const SearchResult result = engine.search(game, {.depth = 2_ply});
  REQUIRE(result.lines.size() == 3);
  CHECK(result.score() == win_in(83));
  for (const Line& line : result.lines) {
    const int plies = *Tablebase().distance_to_end(game.position().after(line.moves[0])) + 1;
    CHECK(line.score == win_in(plies));
    CHECK(std::ssize(line.moves) == plies);
  }
  // A player who is short of time does not wait for it.
  CHECK(
      !plies_to_end(engine.search(game, {.depth = 2_ply, .move_time = Milliseconds(500)}).score()));
}

TEST_CASE("probing every ending of up to four pieces gives the known counts") {
  const Tablebase tablebase;
  std::map<std::string, std::array<std::int64_t, 3>> counts;
  for (const endgame::Slice& slice : endgame::slices_up_to(4)) {
    for (const endgame::Matchup matchup : slice.matchups()) {
      auto& by_value = counts[std::to_string(matchup.mover.pieces()) + "v" +
                              std::to_string(matchup.opponent.pieces())];
      endgame::MatchupIndex(matchup).for_each_position([&](endgame::Index, const Position& at) {
        ++by_value[static_cast<int>(*tablebase.probe(at))];
      });
    }
  }
  for (const auto& row : test::read_table("endgame_counts.tsv")) {
    CAPTURE(row[0]);
    CHECK((counts[row[0]] == std::array<std::int64_t, 3>{std::stoll(row[4]), std::stoll(row[3]),
                                                         std::stoll(row[2])}));
  }
}

TEST_CASE("late in a shuffle, the tables judge each move under both draw rules") {
  const Tablebase tablebase;
  Random random(4);
  int kept = 0;
  int spoiled = 0;
  int named = 0;
  for (int games = 0; games < 150; ++games) {
    const Game game = shuffled_game(random, 68 + random.below(12));
    if (game.plies() < 68) continue;
    INFO(to_fen(game.start()), " ", to_text(game.moves()));
    RuleOracle oracle(tablebase, game);
    const auto moves = tablebase.rank_moves(game);
    REQUIRE(moves.has_value());
    for (const MoveValue& move : move_values(tablebase, game, *moves)) {
      const Wdl value = oracle.value_of(game.position(), move.move, game.plies());
      REQUIRE(to_text(move.outcome.value) == to_text(value));
      REQUIRE((value <= moves->front().outcome.value));
      const Wdl in_table = -*tablebase.probe(game.position().after(move.move));
      if (move.spoiled) REQUIRE((value == Wdl::Draw && move.spoiled == in_table));
      if (in_table == Wdl::Draw) continue;
      named += static_cast<int>(move.spoiled.has_value());
      if (move.plies_to_end) {
        Game next = game;
        next.play(move.move);
        CHECK(std::ssize(tablebase.best_line(next, 1000)) + 1 == *move.plies_to_end);
      }
      ++(value == Wdl::Draw ? spoiled : kept);
    }
  }
  CHECK(kept > 20);
  CHECK(spoiled > 20);
  CHECK(named > 20);
}

TEST_CASE("the loser steers for a repetition, and the winner sees it coming") {
  const Tablebase tablebase;
  Game game(parse_fen("B:WK32:BK1,K2"));
  const std::vector<Move> line = tablebase.best_line(game, 2);
  const auto back = [](Move move) {
    const std::string text = to_text(move);
    return text.substr(text.find('-') + 1) + "-" + text.substr(0, text.find('-'));
  };
  // There and back, and there again: after the next retreat the best line would be a repetition.
  const std::string there = to_text(line);
  game = test::game_of(game.start(), there + " " + back(line[0]) + " " + back(line[1]) + " " +
                                         there + " " + back(line[0]));
  const auto defences = tablebase.rank_moves(game);
  CHECK(to_text(defences->front().move) == back(line[1]));
  CHECK(to_text(defences->front().outcome.value) == "draw");

  const Move retreat = game.moves().back();
  game.undo();
  const std::vector<RankedMove> attacks = *tablebase.rank_moves(game);
  CHECK(to_text(std::ranges::find(attacks, retreat, &RankedMove::move)->outcome.value) == "draw");
  for (const Move move : tablebase.best_line(game, 1000)) game.play(move);
  CHECK((game.ending() == Ending::NoMoves));
}

TEST_CASE("a partial set of tables answers for what it has, and only for that") {
  const Tablebase tablebase(test::data_file("endgame_v1"));
  CHECK(tablebase.warnings().empty());
  CHECK(tablebase.max_pieces() == 5);
  CHECK(tablebase.complete_pieces() == 4);
  CHECK((tablebase.probe(parse_fen(kKingsAgainstMen)) == Wdl::Win));
  CHECK(!tablebase.value(parse_fen("B:WK29,30:BK13,K14,K15")));
  CHECK(!tablebase.value(Position::start()));
  CHECK(!tablebase.rank_moves(Game(parse_fen(kKingsAgainstMen), CaptureRule::MostPieces)));
}

TEST_CASE("a tablebase is opened from a folder that exists, up to the pieces asked for") {
  const Tablebase small(test::data_file("endgame_v1"), 3);
  CHECK(small.max_pieces() == 3);
  CHECK(small.complete_pieces() == 3);
  CHECK((small.value(parse_fen("B:WK32:BK1,K2")) == Wdl::Win));
  CHECK(!small.value(parse_fen("W:WK23,K27:B12,K28")));
  CHECK(!Tablebase(test::data_file("endgame_v1"), 4).value(parse_fen(kKingsAgainstMen)));
  CHECK_CONTAINS(test::error_from([] { Tablebase("no such folder", 4); }),
                 "'no such folder' is not a folder");
}

TEST_CASE("threads that probe new tables at once get the answers of one thread") {
  const auto count_values = [](const Tablebase& tablebase) {
    const endgame::MatchupIndex index({{2, 0}, {0, 3}});
    std::array<int, 3> counts{};
    for (endgame::Index at = 0; at < index.size(); at += 101) {
      const std::optional<Position> position = index.position(at);
      const std::optional<Wdl> value = position ? tablebase.probe(*position) : std::nullopt;
      if (value) ++counts[static_cast<int>(*value)];
    }
    return counts;
  };
  const auto alone = count_values(Tablebase(test::data_file("endgame_v1")));
  CHECK(alone[0] > 0);
  const Tablebase shared(test::data_file("endgame_v1"));
  std::array<std::future<std::array<int, 3>>, 4> threads;
  for (auto& thread : threads) thread = std::async(std::launch::async, count_values, shared);
  for (auto& thread : threads) CHECK((thread.get() == alone));
}

TEST_CASE("a bad table file is named and left unused, and the engine plays on") {
  const test::TemporaryFolder folder;
  std::string bytes = read_file(test::data_file("endgame_v1/3k0m-0k2m.wdl"));
  SUBCASE("cut short") {
    bytes.pop_back();
  }
  SUBCASE("empty") {
    bytes.clear();
  }
  SUBCASE("altered") {
    ++bytes[bytes.size() / 2];
  }
  SUBCASE("of a later version") {
    bytes[8] = 9;
  }
  write_file(folder / "3k0m-0k2m.wdl", bytes);

  CHECK(!Tablebase(folder.path()).value(parse_fen(kKingsAgainstMen)));
  Engine engine({.hash_megabytes = 1, .endgame_path = to_text(folder.path())});
  CHECK(engine.search(Game(parse_fen(kKingsAgainstMen)), {.depth = 4_ply}).score() > kDraw);
  const std::vector<std::string> warnings = engine.take_warnings();
  REQUIRE(warnings.size() == 1);
  CHECK_CONTAINS(warnings[0], "3k0m-0k2m.wdl' is left unused");
}

#ifndef _WIN32  // Windows lets nobody write into a mapped file.
TEST_CASE("a table file that changes during a search is dropped, and what it said is forgotten") {
  const test::TemporaryFolder folder;
  const std::filesystem::path file = folder / "3k0m-0k2m.wdl";
  write_file(file, read_file(test::data_file("endgame_v1/3k0m-0k2m.wdl")));
  last_write_time(file, last_write_time(file) - std::chrono::hours(1));
  std::function<void()> spoil;
  SUBCASE("cut short") {
    spoil = [&] { resize_file(file, 0); };
  }
  SUBCASE("written into") {
    spoil = [&] {
      const std::string noise(file_size(file) / 2, 'U');
      std::fstream(file).seekp(-std::ssize(noise), std::ios::end) << noise;
    };
  }

  // White must jump, which leaves three kings against two men.
  const Game game(parse_fen("W:W29,32:BK1,K2,K3,K27"));
  const SearchLimits limits{.depth = 6_ply, .analysis = true};
  Engine engine({.hash_megabytes = 1, .endgame_path = to_text(folder.path())});
  const SearchResult result = engine.search(game, limits, {}, [&](const SearchResult& so_far) {
    CHECK(so_far.score() < kDraw);
    if (!spoil) return;
    CHECK(so_far.tablebase_hits > 0);
    std::exchange(spoil, nullptr)();
  });
  const SearchResult without =
      Engine({.hash_megabytes = 1, .endgame_pieces = 4}).search(game, limits);
  CHECK(result.score() == without.score());
  const std::vector<std::string> warnings = engine.take_warnings();
  REQUIRE(warnings.size() == 1);
  CHECK_CONTAINS(warnings[0], "3k0m-0k2m.wdl' is left unused: it changed while in use");
}

TEST_CASE("a table file that is replaced by renaming stays in use") {
  const test::TemporaryFolder folder;
  write_file(folder / "3k0m-0k2m.wdl", read_file(test::data_file("endgame_v1/3k0m-0k2m.wdl")));
  const Tablebase tablebase(folder.path());
  write_file(folder / "3k0m-0k2m.wdl", "another file");
  CHECK((tablebase.probe(parse_fen(kKingsAgainstMen)) == Wdl::Win));
  CHECK(!tablebase.drop_changed_files());
  CHECK(tablebase.warnings().empty());
}
#endif

TEST_CASE("the engine finds tables in the user's data folder, and counts its probes") {
  const test::TemporaryFolder home;
  const test::ScopedVariable on_unix("XDG_DATA_HOME", to_text(home.path()));
  const test::ScopedVariable on_windows("LOCALAPPDATA", to_text(home.path()));
  const auto search = [] {
    // White must jump, which leaves three kings against two men.
    return Engine({.hash_megabytes = 1})
        .search(Game(parse_fen("W:W29,32:BK1,K2,K3,K27")), {.depth = 2_ply, .analysis = true});
  };
  CHECK(search().tablebase_hits == 0);
  create_directories(home / "kelso");
  copy(test::data_file("endgame_v1"), home / "kelso/endgames");
  CHECK(search().tablebase_hits > 0);
  CHECK(search().score() < -kMaxEstimate);
}

}  // namespace kelso

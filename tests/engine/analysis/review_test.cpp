#include "engine/analysis/review.hpp"

#include <algorithm>
#include <set>

#include "engine/analysis/wording.hpp"
#include "engine/games/game_reader.hpp"
#include "engine/platform/files.hpp"
#include "tests/support/random_positions.hpp"
#include "tests/support/testing.hpp"

namespace kelso::analysis {
namespace {

// 2. 14-18 walks into a two-for-one.
constexpr std::string_view kIntoShot =
    R"([FEN "B:W28,29,30,32:B1,2,9,20"] 9-14 29-25 14-18 28-24 )";

struct Reviewed {
  pdn::Record record;
  Review review;

  const PlayedMove& move(int ply) const { return *review.positions.at(ply).played; }
  std::string conclusion() const { return conclusion_of(review, record); }
  std::string remarks(int ply) const {
    return Commentary(review, record).remarks_on(review.positions.at(ply));
  }
};

Reviewed reviewed(const pdn::Record& record, std::uint64_t nodes, int tablebase_pieces = 4) {
  Engine engine({.hash_megabytes = 2, .endgame_pieces = tablebase_pieces});
  return {record, review_record(engine, record, {.limits = {.nodes = nodes}})};
}

Reviewed reviewed(std::string_view text, std::uint64_t nodes = 500) {
  const pdn::Entry entry = read_games(text).at(0);
  REQUIRE(!entry.error);
  return reviewed(entry.record, nodes);
}

std::string analysis_sample(const std::string& name) {
  return read_file(test::data_file("analysis/" + name));
}

}  // namespace

TEST_CASE("only a game that was lost has a losing move") {
  const std::string moves(kIntoShot);
  CHECK(reviewed(moves + "0-1").review.losing_ply == 2);
  for (const char* result : {"*", "1/2-1/2", "1-0"}) {
    const Reviewed game = reviewed(moves + result);
    CHECK(game.move(2).verdict == Verdict::Blunder);
    CHECK(!game.review.losing_ply);
    CHECK((game.conclusion() + game.remarks(2)).find("lost the game") == std::string::npos);
  }
  CHECK_CONTAINS(reviewed(moves + "1-0").conclusion(), "White lost, but Kelso sees no loss");
  // A side with no move has lost, whatever the record leaves unsaid.
  CHECK(reviewed(R"([FEN "B:WK14:BK1"] 1-6 14-10 6x15 *)").review.losing_ply == 1);
}

TEST_CASE("the solver proves the move that lost, beyond the tables that it has") {
  const pdn::Record record =
      read_games(R"([FEN "B:W28,32:B14,20"] 14-18 28-24 20x27 32x14 0-1)").at(0).record;
  REQUIRE(Tablebase().value(record.start) != Wdl::Loss);
  const Reviewed game = reviewed(record, 2000, 3);
  CHECK(game.review.losing_ply == 0);
  CHECK(game.move(0).proved);
}

TEST_CASE("no move is blamed for a game that was lost from the start") {
  // Black is two men down, and then walks into the shot.
  const Reviewed game = reviewed(R"([FEN "B:W21,25,28,29,30,32:B1,2,14,20"] 14-18 28-24 0-1)");
  CHECK(!game.review.losing_ply);
  CHECK_CONTAINS(game.conclusion(), "Black was lost from the first position.");
}

TEST_CASE("an estimate is worded differently from a proof") {
  const Reviewed estimate = reviewed(std::string(kIntoShot) + "0-1");
  CHECK(!estimate.move(2).proved);
  CHECK(
      estimate.conclusion().starts_with("By Kelso's estimate, Black lost the game with 2. 14-18"));
  CHECK(estimate.remarks(2).starts_with("Probably a blunder"));

  const std::string ending = R"([FEN "W:WK14:BK6"] 14-10 6x15 )";
  CHECK(reviewed(ending + "1-0").move(0).proved);
  CHECK_CONTAINS(reviewed(ending + "1-0").conclusion(), " was a certain draw.");
  CHECK(reviewed(R"([FEN "W:WK14:BK6"] 14-10 *)").remarks(0) == "A blunder: it costs the draw.");
}

TEST_CASE("a move that holds an ending a piece down is no mistake") {
  // The five-piece tables call 8-3 a draw.
  const Reviewed game = reviewed(analysis_sample("drawn_not_lost.pdn"), 5000);
  CHECK(game.move(0).verdict == Verdict::Good);
  CHECK(game.conclusion().empty());
}

TEST_CASE("a mark has had a deeper search than the other moves") {
  const Reviewed game = reviewed(std::string(kIntoShot) + "*", 1000);
  REQUIRE(game.move(2).verdict == Verdict::Blunder);
  CHECK(game.review.positions[2].search.nodes > 10'000);
  CHECK(game.review.positions[1].search.nodes < 2000);
}

TEST_CASE("players who repeat and play on have not made the position level") {
  // Moves 23 to 44 are enough. The repetitions run from ply 69 to ply 80.
  const Game whole =
      read_games(analysis_sample("played_on_after_repetition.pdn")).at(0).record.game();
  const Reviewed game = reviewed({.start = whole.positions()[44],
                                  .main = pdn::line_of(whole.moves().subspan(44, 44)),
                                  .result = pdn::Result::WhiteWins},
                                 2000);
  CHECK_CONTAINS(game.conclusion(), "Black lost the game with 2. 10-15");
  for (int ply = 69; ply <= 80; ++ply) {
    CAPTURE(ply);
    CHECK(game.move(ply - 44).verdict == Verdict::Good);
    CHECK(game.move(ply - 44).line.score != kDraw);
  }
}

TEST_CASE("a repetition that ended the game costs the win") {
  const std::string moves = R"([FEN "B:WK32:BK1,K2"] 1-5 32-28 5-1 28-32 1-5 32-28 5-1 28-32 )";
  const Reviewed drawn = reviewed(moves + "1/2-1/2");
  CHECK(drawn.remarks(6) == "A blunder: it costs the win.");
  const Reviewed played_on = reviewed(moves + "1-6 *");
  CHECK(played_on.move(6).verdict == Verdict::Good);
  CHECK(is_decisive(played_on.move(7).line.score));
}

TEST_CASE("a run of king moves costs one search for each different move") {
  Game game(parse_fen("B:WK32:BK1"));
  const Game round = test::game_of(game.start(), "1-5 32-28 5-1 28-32");
  while (game.plies() < kMaxGamePlies) game.play(round.moves()[game.plies() % 4]);
  const Review review = reviewed(pdn::record_of(game), 1000).review;
  REQUIRE(review.positions.size() == kMaxGamePlies);
  CHECK(review.positions.back().ply == kMaxGamePlies - 1);
  std::set<std::chrono::microseconds> search_times;
  for (const PositionReview& here : review.positions) search_times.insert(here.search.time);
  CHECK(search_times.size() <= 4);
}

TEST_CASE("the moves of a ballot get no mark, and those of a barred opening do") {
  Engine engine({.hash_megabytes = 1});
  const auto marks_in = [&](std::string_view moves) {
    const pdn::Record record = pdn::record_of(test::game_of(Position::start(), moves));
    std::string marks;
    for (const auto& here : review_record(engine, record, {.limits = {.depth = 1_ply}}).positions)
      marks += here.played->in_ballot ? marks_for(*here.played) : "judged ";
    return marks;
  };
  for (const std::vector<std::string>& row : test::read_table("ballots.tsv")) {
    CAPTURE(row[1]);
    CHECK(marks_in(row[1]).empty() == (row[2] == "in play"));
  }
  CHECK(marks_in("11-15 21-17").empty());
  CHECK(marks_in("11-15 21-17 9-13").empty());  // Ballot 9-13 21-17 11-15 in another order.
}

TEST_CASE("the sides have the names that they had in play") {
  CHECK(reviewed(analysis_sample("played_as_red.pdn")).conclusion().starts_with("Red lost"));
}

TEST_CASE("what is called proved agrees with larger tables") {
  const Tablebase tablebase;
  Random random(5);
  int proved = 0;
  for (int round = 0; round < 40; ++round) {
    Game game(test::random_board(random, 2, 2, 0.5));
    const MoveList moves = game.legal_moves();
    if (moves.empty()) continue;
    game.play(moves[random.below(moves.size())]);
    const Reviewed ending = reviewed(pdn::record_of(game), 300, 3);
    if (!ending.move(0).proved) continue;
    ++proved;
    CAPTURE(game.start());
    const bool keeps_result = *tablebase.value(game.start()) == -*tablebase.value(game.position());
    CHECK((ending.move(0).verdict == Verdict::Good) == keeps_result);
  }
  CHECK(proved >= 5);
}

TEST_CASE("a review can be stopped, with no second thread") {
  Engine engine({.hash_megabytes = 1});
  const pdn::Record record = read_games(std::string(kIntoShot) + "0-1").at(0).record;
  SearchControl control;
  const Review game =
      review_record(engine, record, {.limits = {.nodes = 500}}, control, [&](double share) {
        if (share > 0.3) control.stop();
      });
  CHECK(game.stopped);
  REQUIRE(game.positions.size() == 2);
  CHECK(game.positions.front().ply == 2);
  CHECK(conclusion_of(game, record).empty());
  const std::vector<pdn::Ply> plies = annotated(record, game).main.plies;
  CHECK(plies[1].comments.empty());
  CHECK(plies[2].marks == "??");

  for (const Task task : {Task::SearchPosition, Task::Solve}) {
    const Review position =
        review_record(engine, {}, {.task = task}, SearchControl([] { return true; }));
    CHECK(position.stopped);
    CHECK(position.positions.at(0).search.best_move().has_value());
  }
  CHECK_CONTAINS(test::error_from([&] { review_record(engine, record, {}); }), "needs a limit");
}

}  // namespace kelso::analysis

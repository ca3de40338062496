// The solver gets fewer pieces of the tables than the positions have, and the built-in tables give
// the truth.

#include "engine/proof/solver.hpp"

#include <algorithm>

#include "engine/proof/checker.hpp"
#include "engine/proof/solution.hpp"
#include "tests/support/random_positions.hpp"
#include "tests/support/testing.hpp"

namespace kelso::proof {
namespace {

Engine engine_with_tables(int pieces, int threads = 1) {
  return Engine({.hash_megabytes = 4, .threads = threads, .endgame_pieces = pieces});
}

// Checks the strategy behind each bound, and returns the finding.
Finding solve_and_check(Solver& solver, const Game& game, std::uint64_t nodes) {
  const Finding found = solver.solve(game, {.nodes = nodes});
  const Side mover = game.position().side_to_move();
  for (const auto& [side, goal] :
       {std::pair(mover, found.lower), {opposite(mover), -found.upper}}) {
    if (goal == Wdl::Loss) continue;
    const Proof claimed{.game = game,
                        .table_pieces = solver.tablebase_pieces(),
                        .strategies = {solver.strategy(game, side, goal).value()}};
    CHECK(test::error_from([&] { check(claimed, Tablebase()); }) == "no error");
  }
  return found;
}

// Two kings against one shuffle without meeting a position three times or offering a jump.
Game after_shuffling(Random& random, int plies) {
  Game game(parse_fen("B:WK32:BK1,K2"));
  while (game.plies() < plies) {
    game.play(random.pick(game.legal_moves()));
    if (game.occurrences() > 2 || must_jump(game.position())) game.undo();
    if (game.plies() > 0 && random.below(8) == 0) game.undo();
  }
  return game;
}

void for_each_line(const SolutionLine& line, const Game& before,
                   const std::function<void(const Game&, const SolutionMove&)>& visit) {
  Game game = before;
  for (const SolutionMove& step : line.moves) {
    REQUIRE(game.legal_moves().contains(step.move));
    visit(game, step);
    for (const SolutionLine& variation : step.variations) for_each_line(variation, game, visit);
    game.play(step.move);
  }
  if (line.end == LineEnd::Won) CHECK(game.ending() == Ending::NoMoves);
}

}  // namespace

TEST_CASE("the solver's bounds agree with tables that it does not have") {
  std::array<int, 3> solved{};
  for (const int threads : {1, 2}) {
    Random random(threads);
    Solver solver(engine_with_tables(3, threads));
    for (int count = 0; count < 30; ++count) {
      const int black = count % 5 == 0 ? 1 : 2;
      const Game game(random_board(random, black, 4 - black, 0.3));
      INFO(to_fen(game.position()));
      const Finding found = solve_and_check(solver, game, 20'000);
      const Wdl truth = Tablebase().value(game.position()).value();
      CHECK(found.lower <= truth);
      CHECK(found.upper >= truth);
      solved.at(static_cast<std::size_t>(truth)) += found.value() ? 1 : 0;
    }
  }
  CHECK(std::ranges::min(solved) > 0);
}

TEST_CASE("the solver proves a draw by endless king moves with no tables") {
  Solver solver(engine_with_tables(0));
  CHECK(solve_and_check(solver, Game(parse_fen("B:WK32:BK1")), 200'000).value() == Wdl::Draw);
}

TEST_CASE("the solver counts the quiet plies and the repetitions of the game") {
  Random random(3);
  int draws = 0;
  for (const int plies : {6, 12, 70, 74, 77, 79}) {
    const Game game = after_shuffling(random, plies);
    const Wdl truth = Tablebase().rank_moves(game).value().front().outcome.value;
    Solver solver(engine_with_tables(2));
    CHECK(solve_and_check(solver, game, 1'000'000).value() == truth);
    draws += truth == Wdl::Draw ? 1 : 0;
  }
  CHECK(draws > 0);
  CHECK(draws < 6);
}

TEST_CASE("the solver finds a stroke that gives up two pieces") {
  Solver solver(engine_with_tables(4));
  const Game game(parse_fen("W:W27,30,32:B2,6,15,22"));
  const Finding found = solve_and_check(solver, game, 200'000);
  CHECK(found.value() == Wdl::Win);
  CHECK(found.move == parse_move(game.position(), "30-26"));
}

TEST_CASE("a solver goes on from what another has saved") {
  const Game game(parse_fen("B:WK32:BK1,K2"));
  Solver first(engine_with_tables(0));
  const Finding whole = first.solve(game, {.nodes = 2'000'000});
  REQUIRE(whole.value() == Wdl::Win);

  std::string saved = first.save();
  Solver second(engine_with_tables(0));
  second.load(saved);
  CHECK(solve_and_check(second, game, 1).value() == Wdl::Win);

  saved[saved.size() / 2] ^= 1;
  CHECK(test::error_from([&] { second.load(saved); }) != "no error");
  CHECK(second.known(game).value() == Wdl::Win);
  const std::string with_tables = Solver(engine_with_tables(4)).save();
  CHECK_CONTAINS(test::error_from([&] { second.load(with_tables); }), "tables of 4 pieces");
}

TEST_CASE("the solver says why it has stopped") {
  Solver solver(Engine({.hash_megabytes = 1, .endgame_pieces = 0}));
  CHECK(solver.solve(Game(), {.nodes = 5000}).halt == Halt::Nodes);
  SearchControl stopped;
  stopped.stop();
  CHECK(solver.solve(Game(), {}, stopped).halt == Halt::Stopped);
  CHECK(solver.solve(Game(parse_fen("B:WK29,K31,K32:BK1,K2,K4"))).halt == Halt::Memory);
}

TEST_CASE("a solution keeps its result in every line, and stars only moves alone") {
  const Engine engine = engine_with_tables(4);
  const Tablebase tablebase;
  const Game game(parse_fen("W:WK23,K27:B12,K28"));
  const Solution solution = find_solution(engine, game, {.nodes = 100'000});
  CHECK(solution.tree.end == LineEnd::Won);
  int stars = 0;
  int variations = 0;
  for_each_line(solution.tree, game, [&](const Game& before, const SolutionMove& step) {
    variations += static_cast<int>(step.variations.size());
    if (before.position().side_to_move() != Side::White) return;
    const auto wins = [&](Move move) {
      return tablebase.value(before.position().after(move)) == Wdl::Loss;
    };
    CHECK(wins(step.move));
    if (step.is_only) CHECK(std::ranges::count_if(before.legal_moves(), wins) == 1);
    stars += step.is_only ? 1 : 0;
  });
  CHECK(stars > 0);
  CHECK(variations > 0);
}

}  // namespace kelso::proof

#include "engine/proof/solution.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <utility>

#include "engine/proof/checker.hpp"
#include "engine/proof/inquiry.hpp"
#include "engine/proof/solution_tree.hpp"

namespace kelso::proof {
namespace {

constexpr Milliseconds kTimeBetweenSaves = std::chrono::minutes(10);

// The game with just the moves that the draw rules go by, so that it is cheap to copy.
Game recent_part_of(const Game& game) {
  const int plies = game.quiet_plies();
  Game recent(game.positions()[game.plies() - plies], game.capture_rule());
  for (const Move move : game.moves().last(plies)) recent.play(move);
  return recent;
}

// A small engine of its own leaves the hash to the solver, and makes the lines repeatable.
Engine adviser_for(const Engine& engine) {
  Settings settings = engine.settings();
  settings.hash_megabytes = 1;
  settings.threads = 1;
  settings.own_book = false;
  settings.book_file.clear();
  return {settings, engine.tablebase()};
}

SearchResult first_glance(Engine& adviser, const Game& game, const SearchLimits& limits,
                          const SearchControl& control) {
  constexpr std::uint64_t kGlanceNodes = 20'000;
  SearchLimits glance{.depth = limits.depth,
                      .nodes = std::min(limits.nodes.value_or(kGlanceNodes), kGlanceNodes),
                      .analysis = true};
  if (limits.move_time) glance.move_time = *limits.move_time / 4;
  return adviser.search(game, glance, control);
}

Finding prove_in_stages(Inquiry& inquiry, const Game& game, const SolutionOptions& options,
                        const SearchControl& control) {
  Finding found;
  const auto in_all = [&](Finding stage) {
    stage.nodes += found.nodes;
    stage.time += found.time;
    return stage;
  };
  for (bool is_last = false; !is_last;) {
    SolverLimits limits = inquiry.remainder();
    is_last = !options.keep || (limits.time && *limits.time <= kTimeBetweenSaves);
    if (!is_last) limits.time = kTimeBetweenSaves;
    const Finding stage = inquiry.solver().solve(game, limits, control, [&](const Finding& so_far) {
      if (options.on_progress) options.on_progress(in_all(so_far));
    });
    inquiry.charge(stage.nodes);
    found = in_all(stage);
    if (options.keep) options.keep(inquiry.solver());
    is_last = is_last || stage.halt != Halt::Time;
  }
  return found;
}

std::optional<Proof> proof_of_bounds(Solver& solver, const Game& game, const Solution& solution,
                                     const Tablebase& tablebase) {
  Proof proof{.game = game, .table_pieces = solution.table_pieces};
  for (const Side side : {Side::Black, Side::White}) {
    const bool is_mover = side == game.position().side_to_move();
    const Wdl goal = is_mover ? solution.finding.lower : -solution.finding.upper;
    if (goal == Wdl::Loss) continue;
    if (auto strategy = solver.strategy(game, side, goal))
      proof.strategies.push_back(*std::move(strategy));
  }
  if (proof.strategies.empty()) return std::nullopt;
  check_and_trim(proof, tablebase);
  return proof;
}

// The distance to the end is kept if the search knew it, and the line bears it out.
Line main_line_of(const Solution& solution) {
  Line line{.score = tablebase_score(*solution.finding.value(), 0), .certain = true};
  for (const SolutionMove& step : solution.tree.moves) line.moves.push_back(step.move);
  const Score seen = solution.search.score();
  if (solution.goal() == Wdl::Win && plies_to_end(seen) == static_cast<int>(line.moves.size()))
    line.score = line.score > kDraw ? abs(seen) : -abs(seen);
  // A game that is drawn by rule still gets a move.
  if (line.moves.empty()) line.moves = solution.search.best_line().moves;
  return line;
}

// Only the solver's word counts as certain here.
Line best_guess_in(const Solution& solution) {
  constexpr Score kWorthARisk = 25_cp;
  const Finding& found = solution.finding;
  Line line = found.guess.moves.empty() ? solution.search.best_line() : found.guess;
  line.certain = false;
  line.score = std::clamp(line.score, found.lower == Wdl::Loss ? -kMaxEstimate : kDraw,
                          found.upper == Wdl::Win ? kMaxEstimate : kDraw);
  if (found.move && found.move != line.moves.front() && line.score < kWorthARisk)
    line.moves = {*found.move};
  return line;
}

void put_line_first(std::vector<Line>& lines, Line first) {
  const std::size_t count = lines.size();
  std::erase_if(lines, [&](const Line& line) { return line.moves[0] == first.moves[0]; });
  lines.insert(lines.begin(), std::move(first));
  lines.resize(count);
}

}  // namespace

std::string_view to_text(LineEnd end) {
  constexpr auto kWords = std::to_array<std::string_view>(
      {"won", "drawn", "repeats", "tables", "main-line", "variation", "cut"});
  return kWords.at(static_cast<std::size_t>(end));
}

std::string_view to_text(Halt halt) {
  constexpr auto kWords =
      std::to_array<std::string_view>({"running", "solved", "nodes", "time", "memory", "stopped"});
  return kWords.at(static_cast<std::size_t>(halt));
}

SolverLimits solver_limits_for(const SearchLimits& limits) {
  SolverLimits converted{.nodes = limits.nodes, .time = limits.move_time};
  if (limits.depth) {
    // Each ply takes about half as long again as the one before.
    const double nodes = std::min(500 * std::pow(1.5, limits.depth->value()), 1e18);
    converted.nodes =
        std::min(limits.nodes.value_or(UINT64_MAX), static_cast<std::uint64_t>(nodes));
  }
  return converted;
}

Solution find_solution(const Engine& engine, const Game& game, const SearchLimits& limits,
                       const SolutionOptions& options, const SearchControl& control) {
  const Game root = recent_part_of(game);
  Solver solver(engine);
  if (options.restore) options.restore(solver);
  Inquiry inquiry(solver, solver_limits_for(limits), control);
  Engine adviser = adviser_for(engine);

  Solution solution{
      .position = root.position(),
      .rule = root.capture_rule(),
      .search = first_glance(adviser, root, limits, control),
      .table_pieces = root.capture_rule() == CaptureRule::Free ? solver.tablebase_pieces() : 0};
  solution.finding = prove_in_stages(inquiry, root, options, control);
  const SolverLimits left = inquiry.remainder();
  if (options.wants_proof)
    solution.proof = proof_of_bounds(solver, root, solution, engine.tablebase());
  if (solution.is_solved()) {
    adviser.set_option("MultiPV", "1");
    grow_tree(solution, root, solver, adviser, left, control);
  }

  SearchResult& search = solution.search;
  search.nodes = solution.finding.nodes;
  search.time = solution.finding.time;
  if (!search.lines.empty()) {
    put_line_first(search.lines,
                   solution.is_solved() ? main_line_of(solution) : best_guess_in(solution));
  }
  return solution;
}

}  // namespace kelso::proof

#include "engine/practice/only_move.hpp"

#include <algorithm>
#include <utility>

namespace kelso::practice {
namespace {

// Each stage has this many times the nodes of the last. Most questions end in an early one.
constexpr std::uint64_t kStageGrowth = 8;
constexpr std::uint64_t kSmallestStage = 2000;

// A score this far on the right side of its bar needs no last stage.
constexpr Score kBeyondDoubt = 120_cp;

// Any stage may show that there is no puzzle here, but only the last two that there is one.
template <class Refutes, class Confirms>
Line search_in_stages(Engine& engine, const Game& game, const MoveList& moves, std::uint64_t nodes,
                      const SearchControl& control, Refutes refutes, Confirms confirms) {
  std::uint64_t share = 1;
  while (nodes / share / kStageGrowth >= kSmallestStage) share *= kStageGrowth;
  for (;; share /= kStageGrowth) {
    const SearchLimits limits{
        .nodes = std::max<std::uint64_t>(nodes / share, 1), .only_moves = moves, .analysis = true};
    Line line = engine.search(game, limits, control).best_line();
    if (share == 1 || line.certain || refutes(line.score) ||
        (share == kStageGrowth && confirms(line.score))) {
      return line;
    }
  }
}

// The most that another move may score, if the only move gets `result`.
Score bar_for_rivals(Wdl result, Margins margins) {
  return result == Wdl::Win ? margins.drawn : -margins.won;
}

std::optional<OnlyMove> only_move_in_table(const Tablebase& tablebase, const Game& game,
                                           const std::vector<RankedMove>& ranked) {
  constexpr int kPliesOfLine = 8;
  const Outcome best = ranked[0].outcome;
  if (best.value == ranked[1].outcome.value) return std::nullopt;
  // A reader who does not count to 80 would find a second solution, or none.
  const auto is_spoiled = [&](const RankedMove& move) {
    return move.outcome.value == Wdl::Draw &&
           tablebase.spoiled_value(game.position().after(move.move));
  };
  if (std::ranges::any_of(ranked, is_spoiled)) return std::nullopt;
  return OnlyMove{best.value,
                  {.score = tablebase_score(best.value, best.plies),
                   .moves = tablebase.best_line(game, kPliesOfLine),
                   .certain = true}};
}

}  // namespace

std::optional<OnlyMove> find_only_move(Engine& engine, const Position& position,
                                       std::uint64_t nodes, Margins margins,
                                       const SearchControl& control) {
  const Game game(position);
  MoveList rivals = game.legal_moves();
  if (rivals.size() < 2) return std::nullopt;
  if (const auto ranked = engine.tablebase().rank_moves(game))
    return only_move_in_table(engine.tablebase(), game, *ranked);

  Line best = search_in_stages(
      engine, game, {}, nodes, control, [&](Score score) { return score < -margins.won; },
      [&](Score score) { return score > margins.won + kBeyondDoubt; });
  if (best.score < margins.won && abs(best.score) > margins.drawn) return std::nullopt;
  const Wdl result = best.score >= margins.won ? Wdl::Win : Wdl::Draw;
  const Score bar = bar_for_rivals(result, margins);
  rivals.erase_if([&](Move move) { return move == best.moves.front(); });
  const Line second = search_in_stages(
      engine, game, rivals, nodes, control, [&](Score score) { return score > bar + 50_cp; },
      [&](Score score) { return score < bar - kBeyondDoubt; });
  if (second.score > bar) return std::nullopt;
  return OnlyMove{result, std::move(best)};
}

bool has_hidden_rival(Engine& engine, const Position& position, const OnlyMove& only,
                      std::uint64_t nodes, const SearchControl& control) {
  if (engine.tablebase().rank_moves(Game(position))) return false;
  // These searches are shorter than the one that the rivals have failed already.
  const Score bar = bar_for_rivals(only.result, kStrictMargins) + 15_cp;
  return std::ranges::any_of(legal_moves(position), [&](Move move) {
    if (move == only.line.moves.front()) return false;
    const Line reply = search_in_stages(
        engine, Game(position.after(move)), {}, nodes, control, [](Score) { return false; },
        [&](Score score) { return -score < bar - kBeyondDoubt; });
    return -reply.score > bar;
  });
}

}  // namespace kelso::practice

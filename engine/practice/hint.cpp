#include "engine/practice/hint.hpp"

#include <optional>

#include "engine/practice/reasons.hpp"
#include "engine/support/error.hpp"

namespace kelso::practice {

Line best_line_among(Engine& engine, const Game& game, const MoveList& moves, SearchLimits limits,
                     const SearchControl& control) {
  constexpr int kPliesAfterMove = 11;
  const Tablebase& tablebase = engine.tablebase();
  for (const RankedMove& ranked : tablebase.rank_moves(game).value_or(std::vector<RankedMove>())) {
    if (!moves.contains(ranked.move)) continue;
    Game next = game;
    next.play(ranked.move);
    Line line{tablebase_score(ranked.outcome.value, ranked.outcome.plies),
              tablebase.best_line(next, kPliesAfterMove), true};
    line.moves.insert(line.moves.begin(), ranked.move);
    return line;
  }
  limits.only_moves = moves;
  limits.analysis = true;
  return engine.search(game, limits, control).best_line();
}

Hint hint_for(Engine& engine, const Game& game, const SearchLimits& limits, play::Colours colours,
              const SearchControl& control) {
  MoveList moves = game.legal_moves();
  if (moves.empty()) throw Error("the game is over");
  if (moves.size() == 1) return {moves.front(), reason_for(game, {}, std::nullopt, colours)};
  // The top rank only hurries to the next man's move, where the best line hurries to the end.
  const std::vector<Move> known = engine.tablebase().best_line(game, 1);
  MoveList first = moves;
  if (!known.empty()) first.erase_if([&](Move move) { return move != known.front(); });
  const Line best = best_line_among(engine, game, first, limits, control);
  moves.erase_if([&](Move move) { return move == best.moves.front(); });
  const Line rival = best_line_among(engine, game, moves, limits, control);
  return {best.moves.front(), reason_for(game, best, rival, colours)};
}

}  // namespace kelso::practice

// The DTZ wins games, but makes poor lines: by it, a loser gives up a king rather than move a man.

#include "engine/endgame/tablebase.hpp"

namespace kelso {
namespace {

// The quickest win or the slowest loss, if the distance of every move that keeps it is known.
std::optional<Move> best_by_distance(const Tablebase& tablebase, const Position& position,
                                     const std::vector<RankedMove>& ranked) {
  const Wdl value = ranked.front().outcome.value;
  std::optional<Move> best;
  int best_plies = 0;
  for (const RankedMove& entry : ranked) {
    if (entry.outcome.value != value) break;
    const std::optional<int> plies = tablebase.distance_to_end(position.after(entry.move));
    if (!plies) return std::nullopt;
    if (!best || (value == Wdl::Win ? *plies < best_plies : *plies > best_plies)) {
      best = entry.move;
      best_plies = *plies;
    }
  }
  return best;
}

}  // namespace

std::vector<Move> Tablebase::best_line(Game game, int max_plies) const {
  std::vector<Move> line;
  while (std::ssize(line) < max_plies && game.plies() < kMaxGamePlies && !game.ending()) {
    const auto ranked = rank_moves(game);
    if (!ranked) break;
    Move move = ranked->front().move;
    if (ranked->front().outcome.value != Wdl::Draw) {
      move = best_by_distance(*this, game.position(), *ranked).value_or(move);
    }
    game.play(line.emplace_back(move));
  }
  return line;
}

}  // namespace kelso

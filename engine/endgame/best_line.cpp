// The DTZ wins games, but makes poor lines: by it, a loser gives up a king rather than move a man.

#include <algorithm>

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

constexpr int kEverything = 1000;

// Alpha-beta on the material alone. A lead counts in every ply, so a gain is better sooner.
int material_search(const Position& position, int depth, int alpha, int beta) {
  const auto worth = [&](Bitboard pieces) {
    return 3 * count(pieces) + count(pieces & position.kings());
  };
  const MoveList moves = legal_paths(position);
  if (moves.empty()) return -kEverything / 10 * (std::max(depth, 0) + 1);
  const bool is_quiet = !moves.front().is_jump();
  const int lead = is_quiet ? worth(position.mover()) - worth(position.opponent()) : 0;
  if (is_quiet && depth == 0) return lead;
  for (const Move move : moves) {
    alpha =
        std::max(alpha, lead - material_search(position.after(move), is_quiet ? depth - 1 : depth,
                                               lead - beta, lead - alpha));
    if (alpha >= beta) break;
  }
  return alpha;
}

// The winner keeps to the moves that shorten the DTZ, so that the line is sure to end.
Move best_by_search(const Position& position, const std::vector<RankedMove>& ranked) {
  constexpr int kDepth = 5;
  const RankedMove& first = ranked.front();
  Move best = first.move;
  int most = -kEverything;
  for (const RankedMove& entry : ranked) {
    if (first.outcome.value == Wdl::Win && entry.outcome != first.outcome) break;
    const int score = -material_search(position.after(entry.move), kDepth, -kEverything, -most);
    if (score > most) best = entry.move;
    most = std::max(most, score);
  }
  return best;
}

}  // namespace

std::vector<Move> Tablebase::best_line(Game game, int max_plies) const {
  std::vector<Move> line;
  while (std::ssize(line) < max_plies && game.plies() < kMaxGamePlies && !game.ending()) {
    const auto ranked = rank_moves(game);
    if (!ranked) break;
    std::optional<Move> move = ranked->front().move;
    if (ranked->front().outcome.value != Wdl::Draw)
      move = best_by_distance(*this, game.position(), *ranked);
    game.play(line.emplace_back(move ? *move : best_by_search(game.position(), *ranked)));
  }
  return line;
}

}  // namespace kelso

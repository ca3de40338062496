#include "engine/book/probe.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "engine/search/time_manager.hpp"

namespace kelso::book {
namespace {

// At the edge of a book a move rests on one search, which may be smaller than the engine could now
// make. A line with a million nodes behind it is trusted at any pace.
double nodes_to_trust(const SearchLimits& limits) {
  constexpr double kAlwaysEnough = 1e6;
  constexpr int kUsualNodesPerMillisecond = 5000;
  if (!limits.nodes && !limits.is_timed()) return 0;
  const TimeBudget budget = budget_for(limits, Milliseconds::zero());
  const double in_time = std::min(budget.target, budget.limit).count() *
                         limits.nodes_per_millisecond.value_or(kUsualNodesPerMillisecond);
  return std::min({kAlwaysEnough, in_time, static_cast<double>(limits.nodes.value_or(UINT64_MAX))});
}

}  // namespace

std::optional<SearchResult> probe(const Book& book, const Game& game, const SearchLimits& limits,
                                  int line_count, Random& random) {
  if (game.capture_rule() != CaptureRule::Free || game.quiet_plies() > 0) return std::nullopt;
  std::vector<BookMove> moves = book.moves(game.position());
  std::vector<std::ptrdiff_t> playable;
  for (std::ptrdiff_t rank = 0; rank < std::ssize(moves) && moves[rank].is_good; ++rank) {
    const auto nodes = static_cast<double>(moves[rank].nodes);
    if (nodes == 0 || nodes >= nodes_to_trust(limits)) playable.push_back(rank);
  }
  if (playable.empty()) return std::nullopt;

  const auto chosen = moves.begin() + random.pick(playable);
  std::rotate(moves.begin(), chosen, chosen + 1);
  const int plies = static_cast<int>(moves.front().line.size());
  SearchResult result{.depth = Depth(plies), .selective_depth = plies, .from_book = true};
  for (BookMove& move : moves) {
    if (std::ssize(result.lines) == line_count) break;
    result.lines.push_back({.score = move.value, .moves = std::move(move.line)});
  }
  return result;
}

}  // namespace kelso::book

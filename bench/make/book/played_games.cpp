#include "bench/make/book/played_games.hpp"

#include <algorithm>
#include <set>

namespace kelso::book {
namespace {

// Further behind than this, a strong engine seldom saves a game against another.
constexpr Score kHoldable = -50_cp;

// The plies at which there was a choice, up to `last` or the first king's step.
std::vector<int> choices_in(const Game& game, int last) {
  std::vector<int> plies;
  for (int ply = 0; ply <= std::min(last, game.plies()); ++ply) {
    const Position& position = game.positions()[ply];
    if (legal_moves(position).size() > 1) plies.push_back(ply);
    if (ply < game.plies() && position.is_reversible(game.moves()[ply])) break;
  }
  return plies;
}

void add_in_post_order(const Position& position, std::set<Position, PositionOrder>& waiting,
                       std::vector<Position>& ordered) {
  if (waiting.erase(position) == 0) return;
  for (const Move move : legal_moves(position)) {
    if (const std::optional<Junction> next = junction_after(position, move))
      add_in_post_order(next->position, waiting, ordered);
  }
  ordered.push_back(position);
}

}  // namespace

void PlayCounts::add(const Game& game, int plies) {
  for (const int ply : choices_in(game, plies)) ++games_[game.positions()[ply]];
}

std::vector<Position> PlayCounts::positions(int fewest_games) const {
  std::set<Position, PositionOrder> waiting;
  for (const auto& [position, games] : games_) {
    if (games >= fewest_games) waiting.insert(position);
  }
  std::vector<Position> ordered;
  add_in_post_order(Position::start(), waiting, ordered);
  while (!waiting.empty()) add_in_post_order(Position(*waiting.begin()), waiting, ordered);
  return ordered;
}

std::vector<Position> LostGame::positions() const {
  std::vector<Position> ordered;
  for (const int ply : choices_in(game, game.plies())) ordered.push_back(game.positions()[ply]);
  std::ranges::reverse(ordered);
  return ordered;
}

std::optional<int> losing_ply(const Entries& book, const LostGame& lost) {
  std::optional<int> last;
  for (const int ply : choices_in(lost.game, lost.game.plies() - 1)) {
    const Position& position = lost.game.positions()[ply];
    const auto found = book.find(position);
    if (position.side_to_move() != lost.loser || found == book.end()) continue;
    const std::optional<Score> after = value_after(book, position, lost.game.moves()[ply]);
    const Score before = found->second.value();
    if (after && before >= kHoldable && *after < std::min(kHoldable, before - kEqualMargin))
      last = ply;
  }
  return last;
}

}  // namespace kelso::book

#include "engine/games/query/game_shelf.hpp"

#include <algorithm>
#include <iterator>

namespace kelso {

void GameShelf::put(std::string_view name, std::size_t first, Games games) {
  const std::scoped_lock lock(mutex_);
  if (!bring_to_front(name)) collections_.push_front({std::string(name), {}, {}});
  Games& kept = collections_.front().games;
  if (first > kept.size()) return collections_.pop_front();
  std::vector<PositionFilter>& filters = collections_.front().filters;
  filters.resize(first);
  for (const auto& game : games) filters.push_back(game ? PositionFilter(*game) : PositionFilter());
  kept.resize(first);
  std::ranges::move(games, std::back_inserter(kept));

  std::size_t others = 0;
  for (auto other = std::next(collections_.begin()); other != collections_.end(); ++other) {
    others += other->games.size() + 1;  // So that empty ones go too.
    if (others <= spare_games_) continue;
    collections_.erase(other, collections_.end());
    break;
  }
}

std::optional<GameShelf::Findings> GameShelf::search(std::string_view name, const GameQuery& query,
                                                     std::size_t most_listed) {
  const std::scoped_lock lock(mutex_);
  if (!bring_to_front(name)) return std::nullopt;
  const Games& games = collections_.front().games;
  const std::vector<PositionFilter>& filters = collections_.front().filters;
  const Position wanted = query.position.value_or(Position::start());
  const Key key = wanted.key();
  const Key other_key = query.with_reversed ? wanted.turned().key() : key;
  Findings found;
  for (std::size_t index = 0; index < games.size(); ++index) {
    if (query.position && !filters[index].may_have(key) && !filters[index].may_have(other_key))
      continue;
    const std::optional<GameMatch> match = games[index] ? query.match(*games[index]) : std::nullopt;
    if (!match) continue;
    found.tally.add(*match);
    if (found.first_games.size() < most_listed) found.first_games.push_back({index, *match});
  }
  return found;
}

bool GameShelf::bring_to_front(std::string_view name) {
  const auto found = std::ranges::find(collections_, name, &Collection::name);
  if (found == collections_.end()) return false;
  collections_.splice(collections_.begin(), collections_, found);
  return true;
}

}  // namespace kelso

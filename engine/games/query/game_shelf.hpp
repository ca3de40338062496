#pragma once

#include <cstddef>
#include <list>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/games/query/game_tally.hpp"
#include "engine/games/query/position_filter.hpp"

namespace kelso {

/// Collections of games in memory, for an explorer that asks about one position after another. Any
/// threads may share it. Its callers may vanish without a word, so it drops the collections that
/// were used longest ago, and a caller who finds one gone puts it back.
class GameShelf {
 public:
  /// A bad record is there as nothing, and keeps its place.
  using Games = std::vector<std::optional<GameOutline>>;

  struct Listed {
    std::size_t index;
    GameMatch match;
  };

  struct Findings {
    GameTally tally;
    std::vector<Listed> first_games;
  };

  /// Beside the collection in use, the others may hold `spare_games` in all.
  explicit GameShelf(std::size_t spare_games = 200'000) : spare_games_(spare_games) {}

  /// Puts `games` in place of those from index `first` on. If some before them are missing, the
  /// collection is gone.
  void put(std::string_view name, std::size_t first, Games games);

  /// Nothing if the collection is gone.
  std::optional<Findings> search(std::string_view name, const GameQuery& query,
                                 std::size_t most_listed);

 private:
  struct Collection {
    std::string name;
    Games games;
    std::vector<PositionFilter> filters;  // One for each game.
  };

  bool bring_to_front(std::string_view name);

  std::size_t spare_games_;
  std::mutex mutex_;
  std::list<Collection> collections_;
};

}  // namespace kelso

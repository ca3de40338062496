#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "engine/games/query/game_tally.hpp"
#include "engine/notation/pdn/entry.hpp"

namespace kelso {

/// A duplicate has the start and the main line of an earlier game that met the query, whatever its
/// tags, since no two sources spell those alike.
enum class Duplicates : std::uint8_t { Keep, Skip, Only };

struct FoundGame : GameMatch {
  struct Place {
    std::string file;
    std::int64_t number;
  };

  std::optional<Place> original;  ///< Of a duplicate, under Duplicates::Only.
};

/// A query over records as they are read. Its memory does not grow, unless it looks for duplicates.
class GameSearch {
 public:
  explicit GameSearch(GameQuery query, Duplicates duplicates = Duplicates::Keep)
      : query_(std::move(query)), duplicates_(duplicates) {}

  /// Counts the record if it is wanted, which a bad one never is.
  std::optional<FoundGame> consider(const pdn::Entry& entry, std::string_view file = {});

  const GameTally& tally() const { return tally_; }

 private:
  struct Seen {
    std::size_t file;
    std::int64_t number;
  };

  GameQuery query_;
  Duplicates duplicates_;
  GameTally tally_;
  std::vector<std::string> files_;
  std::unordered_map<std::uint64_t, Seen> seen_;
};

}  // namespace kelso

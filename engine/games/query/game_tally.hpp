#pragma once

#include <cstdint>
#include <vector>

#include "engine/games/query/game_query.hpp"

namespace kelso {

/// The games that are left over have no known result.
struct ResultCounts {
  std::int64_t games = 0;
  std::int64_t black_wins = 0;
  std::int64_t white_wins = 0;
  std::int64_t draws = 0;

  void add(pdn::Result result);
  friend bool operator==(const ResultCounts&, const ResultCounts&) = default;
};

struct MoveCounts : ResultCounts {
  Move move;
};

/// How the games that meet a query went on from its position, and how they ended.
class GameTally {
 public:
  void add(const GameMatch& match);

  const ResultCounts& total() const { return total_; }

  /// The most played first.
  std::vector<MoveCounts> moves() const;

 private:
  ResultCounts total_;
  std::vector<MoveCounts> moves_;
};

}  // namespace kelso

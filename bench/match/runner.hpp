#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <set>
#include <vector>

#include "bench/match/schedule.hpp"

namespace kelso::match {

/// Starts an entrant's player for one of the boards. Throws a Forfeit if the player is at fault.
using PlayerFactory = std::function<std::unique_ptr<Player>(int entrant, int board)>;

/// One of the places where games go on at once. It keeps its players from game to game.
class Board {
 public:
  Board(const Schedule& schedule, PlayerFactory factory, int number);

  /// Starts every entrant's player, or throws an Error that names the one that failed.
  void check_players();

  PlayedGame play(const Fixture& fixture);

 private:
  Player& ready_player(int entrant);

  const MatchPlan& plan_;
  PlayerFactory factory_;
  int number_;
  std::vector<std::unique_ptr<Player>> players_;
};

/// Plays a schedule on several boards.
class Runner {
 public:
  /// Gets each finished game, one at a time, and returns whether more pairs are wanted.
  using Listener = std::function<bool(const Fixture&, const PlayedGame&)>;

  /// Starts each entrant once, so that a faulty one is an Error before any game. The players
  /// should watch `stop`, which abandons the games in progress; the runner sets it on an error.
  Runner(const Schedule& schedule, const PlayerFactory& factory, int concurrency,
         std::atomic<bool>& stop);

  /// Plays the shard's games but for those `played`, and then lets its players go. Without
  /// `begin_pairs` it only completes the pairs that have been begun.
  void run(Shard shard, const std::set<std::int64_t>& played, bool begin_pairs,
           const Listener& listener);

 private:
  const Schedule& schedule_;
  std::atomic<bool>& stop_;
  std::vector<std::unique_ptr<Board>> boards_;
};

}  // namespace kelso::match

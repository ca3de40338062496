#pragma once

#include <map>
#include <optional>
#include <vector>

#include "engine/board/game.hpp"
#include "engine/book/entries.hpp"

// What a book can learn from games. It follows each only as far as the first king's step.

namespace kelso::book {

/// Counts the games that pass through each position with a choice.
class PlayCounts {
 public:
  /// Takes in the positions up to the one after `plies` moves.
  void add(const Game& game, int plies);

  /// The positions of at least so many games. Each comes after those that it leads to, so that its
  /// search finds theirs in the transposition table.
  std::vector<Position> positions(int fewest_games) const;

 private:
  std::map<Position, int, PositionOrder> games_;
};

struct LostGame {
  Game game;
  Side loser;

  /// In the order of PlayCounts::positions().
  std::vector<Position> positions() const;
};

/// The ply of the loser's last move that turned a position that `book` can hold into a lost one.
std::optional<int> losing_ply(const Entries& book, const LostGame& lost);

}  // namespace kelso::book

#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "engine/board/position.hpp"
#include "engine/eval/score.hpp"

namespace kelso::book {

/// Moves whose values are this close count as equally good.
inline constexpr Score kEqualMargin = 2_cp;

struct ListedMove {
  Move move;
  Score first_score;  ///< What the search that listed the move made of it.
  Score value;        ///< Backed up from the positions after it, once they are in the book.

  friend bool operator==(const ListedMove&, const ListedMove&) = default;
};

/// What a book knows of a position. All scores are estimates, for the side to move.
struct Entry {
  /// At least one, in the order in which they were found.
  std::vector<ListedMove> moves;

  /// An estimate for the best of the moves that are not listed, if there are any.
  std::optional<Score> others;

  /// The searches spent on this position as an opening, so that a build can be resumed.
  std::uint32_t searches = 0;

  /// The width that those were spent with, and the fewest nodes that any of this position's own
  /// searches was given. Both are 0 where a book of version 1 did not record them.
  std::uint16_t width = 0;
  std::uint32_t nodes = 0;

  Score value() const;

  /// The best move and its equals. None, if the best is likely to be one that is not listed.
  MoveList good_moves() const;

  friend bool operator==(const Entry&, const Entry&) = default;
};

struct PositionOrder {
  bool operator()(const Position& a, const Position& b) const;
};

/// A book holds only positions with a choice of moves.
using Entries = std::map<Position, Entry, PositionOrder>;

bool has_good_move(const Entries& book, const Position& position);

/// The next position with a choice, and the moves that lead to it. A book follows no king's step,
/// so its lines never repeat a position, and its values do not depend on a game's history.
struct Junction {
  Position position;
  MoveList moves;

  /// Turns a score at the junction into one for the side that makes the first of the moves.
  Score from_start(Score score) const { return moves.size() % 2 == 0 ? score : -score; }
};

/// Plays the forced moves from `position`. Nothing if the game ends or a king steps on the way.
std::optional<Junction> junction_from(const Position& position);

/// As junction_from, with `move` played first.
std::optional<Junction> junction_after(const Position& position, Move move);

/// The value of `move` by the entry that it leads to, if the book has that.
std::optional<Score> value_after(const Entries& book, const Position& position, Move move);

}  // namespace kelso::book

#pragma once

#include <vector>

#include "engine/endgame/move_values.hpp"
#include "engine/search/result.hpp"

namespace kelso {

/// A root position that the tablebase covers. That decides which moves keep its value, and the
/// search, with no probes, chooses among those: it may see the game's end sooner than the
/// tablebase's measure of progress does, and in a draw it finds the move that sets most problems.
/// Where the distance to the end is known, that chooses, and gives the score and the whole line.
class TablebaseRoot {
 public:
  /// `ranked` holds the moves that may be played, the best first. A line whose end is not known has
  /// at most `line_plies`.
  TablebaseRoot(const Tablebase& tablebase, const Game& game, std::vector<MoveValue> ranked,
                int line_count, int line_plies);

  /// The moves that are worth searching.
  MoveList candidates() const;

  /// Replaces the search's estimates with what the tablebase knows.
  void correct(SearchResult& result);

 private:
  Line tablebase_line(std::size_t index);
  std::vector<Move> line_after(const MoveValue& ranked) const;

  const Tablebase& tablebase_;
  const Game& game_;
  std::vector<MoveValue> ranked_;
  std::size_t line_count_;
  int line_plies_;
  std::vector<Line> tablebase_lines_;  // One for each ranked move, made when first needed.
};

}  // namespace kelso

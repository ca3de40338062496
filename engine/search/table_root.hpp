#pragma once

#include <vector>

#include "engine/endgame/tablebase.hpp"
#include "engine/search/result.hpp"

namespace kelso {

/// A root position that the endgame tables cover. They decide which moves keep its value, and
/// the search, with the tables off, chooses among those: it may see the game's end sooner than
/// the tables' measure of progress does, and in a draw it finds the move that sets most problems.
class TableRoot {
 public:
  /// `ranked` holds the moves that may be played, the best first.
  TableRoot(const Tablebase& tables, const Game& game, std::vector<RankedMove> ranked,
            int line_count, int line_plies);

  /// The moves that are worth searching.
  MoveList candidates() const;

  /// Replaces the search's estimates with what the tables know.
  void correct(SearchResult& result);

 private:
  Line table_line(std::size_t index);

  const Tablebase& tables_;
  const Game& game_;
  std::vector<RankedMove> ranked_;
  std::size_t line_count_;
  int line_plies_;
  std::vector<Line> table_lines_;  // One for each ranked move, made when first needed.
};

}  // namespace kelso

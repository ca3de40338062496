#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "engine/book/entries.hpp"
#include "engine/search/result.hpp"

namespace kelso::book {

/// A book that grows, with every value kept backed up through all the ways to its position.
///
/// A search lists only the best move that was not listed yet. The other moves get a search of their
/// own if they come to matter, so nothing is spent on scoring moves that nobody would play.
class Graph {
 public:
  explicit Graph(Entries book);

  const Entries& book() const& { return book_; }
  Entries book() && { return std::move(book_); }

  /// The moves that are not listed, and that do not lead to a position in the book.
  MoveList moves_to_search(const Position& position) const;

  /// Lists the move that a search of moves_to_search() found, unless there were none to search, and
  /// those that lead into the book. See Entry::nodes.
  void record(const Position& position, const std::optional<Line>& found, std::uint32_t nodes);

  /// Whether the book has a good move in `position`, and lists each move that leads into the book.
  bool is_settled(const Position& position) const;

  /// The legal moves that do not lead to a position in the book.
  MoveList leaf_moves(const Position& position) const;

  /// Replaces all that searches have said of leaf_moves() by `found`, which has the best of them
  /// first. The other moves keep their backed-up values.
  void rescore(const Position& position, std::span<const Line> found, std::uint32_t nodes);

  /// The searches spent on `opening` with this width, or with one that is not on record.
  std::uint32_t searches_spent_on(const Position& opening, std::uint16_t width) const;
  void count_search(const Position& opening, std::uint16_t width);

 private:
  struct Link {
    Position position;
    Move move;
  };

  MoveList unlisted_moves(const Position& position) const;
  void link(const Position& position, Move move);
  void unlink(const Position& position, Move move);
  void back_up(const Position& position);

  Entries book_;
  std::map<Position, std::vector<Link>, PositionOrder> ways_to_;
};

}  // namespace kelso::book

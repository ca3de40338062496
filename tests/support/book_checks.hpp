#pragma once

#include "engine/book/book.hpp"
#include "tests/support/testing.hpp"

namespace kelso::test {

/// Checks that `book` has a move in each position of `opening`, and an answer to each such move.
inline void check_book_covers(const Book& book, const Game& opening) {
  const auto good_moves = [&](const Position& position) {
    MoveList moves;
    for (const BookMove& listed : book.moves(position)) {
      if (listed.is_good) moves.push_back(listed.move);
    }
    CHECK_MESSAGE(!moves.empty(), "no move in ", to_fen(position));
    return moves;
  };
  for (const Position& position : opening.positions()) {
    for (const Move move : good_moves(position)) good_moves(position.after(move));
  }
}

}  // namespace kelso::test

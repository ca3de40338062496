#include "engine/book/stored_values.hpp"

#include <algorithm>
#include <cstdlib>

#include "engine/notation/fen.hpp"
#include "engine/support/error.hpp"

namespace kelso::book {

std::uint32_t squares_touched(Move move) {
  return pack_squares(bitboard_of(move.from()) | bitboard_of(move.to()) | move.captured());
}

Position checked_position(std::uint8_t white_to_move, std::uint32_t black, std::uint32_t white,
                          std::uint32_t kings) {
  const Bitboard crowned = (unpack_squares(black) & crowning_row(Side::Black)) |
                           (unpack_squares(white) & crowning_row(Side::White));
  if (white_to_move > 1 || (black & white) != 0 || (kings & ~(black | white)) != 0 ||
      (pack_squares(crowned) & ~kings) != 0 ||
      std::max(count(black), count(white)) > kMaxPiecesPerSide) {
    throw Error("it has an impossible position");
  }
  return {static_cast<Side>(white_to_move), unpack_squares(black), unpack_squares(white),
          unpack_squares(kings)};
}

Score checked_score(std::int64_t stored) {
  if (std::abs(stored) > kWin.value() || is_decisive(Score(static_cast<int>(stored))))
    throw Error("it has a score out of range");
  return Score(static_cast<int>(stored));
}

void add_checked_move(const Position& position, const MoveList& legal, std::ptrdiff_t index,
                      Score first_score, Score value, Entry& entry) {
  if (index >= legal.size() ||
      std::ranges::count(entry.moves, legal.begin()[index], &ListedMove::move) > 0) {
    throw Error("it has an illegal or repeated move for " + to_fen(position));
  }
  entry.moves.push_back({legal.begin()[index], first_score, value});
}

void check_move_count(const Position& position, const MoveList& legal, const Entry& entry) {
  if (legal.size() < 2 || entry.moves.empty())
    throw Error("it has no choice of moves for " + to_fen(position));
  if (entry.others.has_value() == (std::ssize(entry.moves) == legal.size()))
    throw Error("it has a wrong count of moves for " + to_fen(position));
}

}  // namespace kelso::book

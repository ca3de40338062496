#pragma once

#include <bit>
#include <cassert>
#include <cstdint>

#include "engine/board/square.hpp"

namespace kelso {

/// A set of squares, laid out as Square describes.
using Bitboard = std::uint64_t;

constexpr Bitboard bitboard_of(Square square) {
  return Bitboard{1} << square.bit();
}

/// Reads a set in which square N is bit N - 1.
constexpr Bitboard unpack_squares(std::uint32_t packed) {
  const Bitboard bits = packed;
  return (bits & 0xFF) | (bits & 0xFF00) << 1 | (bits & 0xFF0000) << 2 | (bits & 0xFF000000) << 3;
}

/// Moves square N to bit N - 1, in a Bitboard or in a vector of them.
constexpr auto close_gaps(auto squares) {
  return (squares & 0xFF) | (squares >> 1 & 0xFF00) | (squares >> 2 & 0xFF0000) |
         (squares >> 3 & 0xFF000000);
}

constexpr std::uint32_t pack_squares(Bitboard squares) {
  return static_cast<std::uint32_t>(close_gaps(squares));
}

template <class... Numbers>
constexpr Bitboard numbered_squares(Numbers... numbers) {
  return (bitboard_of(Square::from_number(numbers)) | ...);
}

/// Row 0 is Black's back row and row 7 is White's.
constexpr Bitboard row_squares(int row) {
  return unpack_squares(0xFU << (4 * row));
}

inline constexpr Bitboard kAllSquares = unpack_squares(0xFFFFFFFF);

constexpr Bitboard crowning_row(Side side) {
  return side == Side::Black ? row_squares(7) : row_squares(0);
}

constexpr bool contains(Bitboard squares, Square square) {
  return (squares >> square.bit() & 1) != 0;
}

constexpr int count(Bitboard squares) {
  return std::popcount(squares);
}

constexpr Square lowest_square(Bitboard squares) {
  assert(squares != 0);
  return Square::from_bit(std::countr_zero(squares));
}

/// The set as it looks when the board is turned half round.
constexpr Bitboard turned(Bitboard squares) {
  squares = (squares & 0x5555555555555555) << 1 | (squares >> 1 & 0x5555555555555555);
  squares = (squares & 0x3333333333333333) << 2 | (squares >> 2 & 0x3333333333333333);
  squares = (squares & 0x0F0F0F0F0F0F0F0F) << 4 | (squares >> 4 & 0x0F0F0F0F0F0F0F0F);
  return __builtin_bswap64(squares) >> (64 - Square::kBitCount);
}

/// The squares of a set in ascending order: `for (Square square : SquaresIn(kings))`.
class SquaresIn {
 public:
  constexpr explicit SquaresIn(Bitboard squares) : left_(squares) {}

  constexpr SquaresIn begin() const { return *this; }
  static constexpr SquaresIn end() { return SquaresIn(0); }
  constexpr Square operator*() const { return lowest_square(left_); }
  constexpr void operator++() { left_ &= left_ - 1; }
  friend constexpr bool operator==(SquaresIn, SquaresIn) = default;

 private:
  Bitboard left_;
};

}  // namespace kelso

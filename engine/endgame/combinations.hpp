#pragma once

#include <array>
#include <cstdint>

#include "engine/board/bitboard.hpp"

// Numbers the sets of squares of each size in colexicographic order, which is the order of their
// bits read as integers. So the sets within the first N squares come first, and moving a piece up
// the board always raises the number.

namespace kelso::endgame {

inline constexpr int kMaxSetSize = 8;

namespace detail {

inline constexpr auto kBinomials = [] {
  std::array<std::array<std::uint32_t, 2 * kMaxSetSize + 1>, kSquareCount + 1> table{};
  for (int n = 0; n <= kSquareCount; ++n) {
    table[n][0] = 1;
    for (int k = 1; n > 0 && k <= 2 * kMaxSetSize; ++k) {
      table[n][k] = table[n - 1][k - 1] + table[n - 1][k];
    }
  }
  return table;
}();

/// By a pair of rows, the number of squares before them, and their eight bits: what they add to
/// the rank, shifted left by four bits, plus what they add to the size.
using RankTable = std::array<std::array<std::array<std::uint32_t, 256>, kMaxSetSize + 1>, 4>;
extern const std::array<RankTable, 2> kRankTables;  // By Side.

}  // namespace detail

constexpr std::uint32_t binomial(int n, int k) {
  return detail::kBinomials[n][k];
}

struct RankedSet {
  std::uint32_t rank;
  int size;
};

/// The set as `viewer` sees it from its own back row, in four look-ups and no branch. It has at
/// most kMaxSetSize squares.
[[gnu::always_inline]] inline RankedSet ranked(Bitboard set, Side viewer = Side::Black) {
  const auto& table = detail::kRankTables[static_cast<int>(viewer)];
  const int first = viewer == Side::Black ? 0 : 27;
  const int second = viewer == Side::Black ? 9 : 18;
  std::uint32_t sum = table[0][0][set >> first & 255];
  sum += table[1][sum & 15][set >> second & 255];
  sum += table[2][sum & 15][set >> (27 - second) & 255];
  sum += table[3][sum & 15][set >> (27 - first) & 255];
  return {sum >> 4, static_cast<int>(sum & 15)};
}

/// The inverse of ranked(), as Black sees it.
constexpr Bitboard set_of(RankedSet wanted) {
  std::uint32_t set = 0;
  for (int square = kSquareCount - 1; wanted.size > 0; --square) {
    if (binomial(square, wanted.size) > wanted.rank) continue;
    wanted.rank -= binomial(square, wanted.size--);
    set |= 1U << square;
  }
  return unpack_squares(set);
}

}  // namespace kelso::endgame

#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "engine/board/square.hpp"

// Numbers the sets of squares of each size in colexicographic order, which is the order of their
// bits read as integers. So the sets within the first N squares come first, and moving a piece up
// the board always raises the number.

namespace kelso::endgame {

/// Square N is bit N - 1.
using SquareSet = std::uint32_t;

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

/// By a byte's place in the set, the number of squares below it, and the byte: what it adds to
/// the rank, shifted left by four bits, plus what it adds to the size.
using RankTable = std::array<std::array<std::array<std::uint32_t, 256>, kMaxSetSize + 1>, 4>;
extern const RankTable kRankTable;

}  // namespace detail

constexpr std::uint32_t binomial(int n, int k) {
  return detail::kBinomials[n][k];
}

struct RankedSet {
  std::uint32_t rank;
  int size;
};

/// Four look-ups and no branch. The set has at most kMaxSetSize squares.
inline RankedSet ranked(SquareSet set) {
  std::uint32_t sum = detail::kRankTable[0][0][set & 255];
  sum += detail::kRankTable[1][sum & 15][set >> 8 & 255];
  sum += detail::kRankTable[2][sum & 15][set >> 16 & 255];
  sum += detail::kRankTable[3][sum & 15][set >> 24];
  return {sum >> 4, static_cast<int>(sum & 15)};
}

/// The inverse of ranked().
constexpr SquareSet set_of(RankedSet wanted) {
  SquareSet set = 0;
  for (int square = kSquareCount - 1; wanted.size > 0; --square) {
    if (binomial(square, wanted.size) > wanted.rank) continue;
    wanted.rank -= binomial(square, wanted.size--);
    set |= SquareSet{1} << square;
  }
  return set;
}

}  // namespace kelso::endgame

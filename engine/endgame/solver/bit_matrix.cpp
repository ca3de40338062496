#include "engine/endgame/solver/bit_matrix.hpp"

#include <algorithm>

namespace kelso::endgame {
namespace {

constexpr std::size_t kPairBits = 128;

// Two squares of 64 by 64 bits, side by side.
using BitSquares = std::array<WordPair, 64>;

template <int Shift>
[[gnu::always_inline]] inline void swap_corners(WordPair& upper, WordPair& lower) {
  constexpr Word kLeft = ~Word{0} / ((Word{1} << Shift) + 1);
  const WordPair differing = (upper >> Shift ^ lower) & kLeft;
  lower ^= differing;
  upper ^= differing << Shift;
}

// Three of the six rounds of a transposition, on eight rows that stay in registers.
template <int Shift>
[[gnu::always_inline]] inline void swap_thrice(WordPair* first) {
  std::array<WordPair, 8> rows;
#pragma GCC unroll 8
  for (int i = 0; i < 8; ++i) rows[i] = first[i * Shift];
#pragma GCC unroll 4
  for (int i = 0; i < 4; ++i) swap_corners<4 * Shift>(rows[i], rows[i + 4]);
#pragma GCC unroll 4
  for (int i = 0; i < 4; ++i) swap_corners<2 * Shift>(rows[i + (i & 2)], rows[i + (i & 2) + 2]);
#pragma GCC unroll 4
  for (int i = 0; i < 8; i += 2) swap_corners<Shift>(rows[i], rows[i + 1]);
#pragma GCC unroll 8
  for (int i = 0; i < 8; ++i) first[i * Shift] = rows[i];
}

void transpose(BitSquares& squares) {
  for (int row = 0; row < 8; ++row) swap_thrice<8>(&squares[row]);
  for (int row = 0; row < 64; row += 8) swap_thrice<1>(&squares[row]);
}

}  // namespace

void BitMatrix::reset(std::size_t rows, std::size_t columns) {
  rows_ = rows;
  width_ = (columns + BitLine::kBits - 1) / BitLine::kBits;
  // The last line is for bits_from().
  lines_.assign((rows + kPairBits - 1) / kPairBits * kPairBits * width_ + 1, {});
}

// It goes by bands of a line's width, so that each line of the result is visited while it is near.
void BitMatrix::add_transposed(const BitMatrix& other) {
  BitSquares squares;
  for (std::size_t band = 0; band < other.rows_; band += BitLine::kBits) {
    const std::size_t band_end = std::min(band + BitLine::kBits, other.rows_);
    for (std::size_t row = 0; row < rows_; row += kPairBits) {
      for (std::size_t column = band; column < band_end; column += 64) {
        for (std::size_t i = 0; i < 64; ++i)
          std::memcpy(&squares[i], other.words(column + i) + row / 64, sizeof(WordPair));
        transpose(squares);
        Word* const first = words(row) + column / 64;
        const std::size_t stride = width_ * BitLine::kWords;
        for (std::size_t i = 0; i < 64; ++i) {
          first[i * stride] |= squares[i][0];
          first[(i + 64) * stride] |= squares[i][1];
        }
      }
    }
  }
}

}  // namespace kelso::endgame

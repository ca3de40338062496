#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <vector>

namespace kelso::endgame {

static_assert(std::endian::native == std::endian::little, "rows of words are copied as bytes");

using Word = std::uint64_t;
using WordPair = Word __attribute__((vector_size(16)));

constexpr std::size_t words_for(std::size_t bits) {
  return (bits + 63) / 64;
}

inline void set_bit(Word* row, std::size_t bit) {
  row[bit / 64] |= Word{1} << bit % 64;
}

/// The bits from `first` on: at least 57 of them, and 64 from a whole byte.
inline Word bits_from(const void* row, std::size_t first) {
  Word word = 0;
  std::memcpy(&word, static_cast<const char*>(row) + first / 8, sizeof word);
  return word >> first % 8;
}

/// `count` is from 1 to 64.
constexpr Word low_bits(std::size_t count) {
  return ~Word{0} >> (64 - count);
}

/// Calls `visit(bit)` for each bit that is set in the word at place `at` of a row.
template <class Visit>
void for_each_bit(Word word, std::size_t at, Visit visit) {
  for (; word != 0; word &= word - 1) visit(at * 64 + std::countr_zero(word));
}

/// A cache line of bits, in the vectors that every processor has.
struct alignas(64) BitLine {
  static constexpr std::size_t kWords = 8;
  static constexpr std::size_t kBits = 64 * kWords;

  WordPair a{}, b{}, c{}, d{};

  /// The line at place `at` of a row, which need not be aligned.
  static BitLine of(const void* row, std::size_t at) {
    const auto pair = [&](std::size_t part) {
      WordPair words;
      std::memcpy(&words, static_cast<const char*>(row) + 64 * at + 16 * part, sizeof words);
      return words;
    };
    return {pair(0), pair(1), pair(2), pair(3)};
  }

  std::array<Word, kWords> words() const { return std::bit_cast<std::array<Word, kWords>>(*this); }

  bool any() const {
    const WordPair all = a | b | c | d;
    return (all[0] | all[1]) != 0;
  }

  /// By halving sums, since the processor may have no instruction for it.
  int count() const {
    const auto in_bytes = [](WordPair x) {
      x -= x >> 1 & 0x5555555555555555;
      x = (x & 0x3333333333333333) + (x >> 2 & 0x3333333333333333);
      return (x + (x >> 4)) & 0x0F0F0F0F0F0F0F0F;
    };
    const WordPair pairs = in_bytes(a) + in_bytes(b) + in_bytes(c) + in_bytes(d);
    const Word bytes = pairs[0] + pairs[1];
    const Word shorts = (bytes & 0x00FF00FF00FF00FF) + (bytes >> 8 & 0x00FF00FF00FF00FF);
    return static_cast<int>(shorts * 0x0001000100010001 >> 48);
  }

  BitLine operator~() const { return {~a, ~b, ~c, ~d}; }
  BitLine operator&(const BitLine& o) const { return {a & o.a, b & o.b, c & o.c, d & o.d}; }
  BitLine operator|(const BitLine& o) const { return {a | o.a, b | o.b, c | o.c, d | o.d}; }
  BitLine& operator&=(const BitLine& other) { return *this = *this & other; }
  BitLine& operator|=(const BitLine& other) { return *this = *this | other; }
};

/// The solver works on whole words and lines, which the bit sets of the standard library and Boost
/// hide. It is padded with zeros.
class BitMatrix {
 public:
  BitMatrix() = default;
  BitMatrix(std::size_t rows, std::size_t columns) { reset(rows, columns); }

  /// Makes it all zeros, in the memory that it has if that is enough.
  void reset(std::size_t rows, std::size_t columns);

  /// In lines.
  std::size_t width() const { return width_; }

  BitLine* operator[](std::size_t row) { return &lines_[row * width_]; }
  const BitLine* operator[](std::size_t row) const { return &lines_[row * width_]; }
  Word* words(std::size_t row) { return reinterpret_cast<Word*>((*this)[row]); }
  const Word* words(std::size_t row) const { return reinterpret_cast<const Word*>((*this)[row]); }

  /// Sets the bits that are set in the transpose of `other`.
  void add_transposed(const BitMatrix& other);

 private:
  std::size_t rows_ = 0;
  std::size_t width_ = 0;
  std::vector<BitLine> lines_;
};

}  // namespace kelso::endgame

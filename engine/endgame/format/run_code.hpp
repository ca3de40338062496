#pragma once

#include <cstdint>

// A packed array is a sequence of small values, cut into blocks of equal span. Each block is a
// string of Huffman codes, and each code stands for one run of a value. A large array has
// several alphabets, one for each context, and a symbol names the context of the next.
//
//   PackedHeader
//   RunSymbol for each code, by context and then shortest first, which fixes the codes
//   uint32 for each block: where its codes start; and one more for the end
//   the codes, highest bit first, each block on a new byte; then kCodePadding zeros

namespace kelso::endgame {

inline constexpr int kMaxCodeBits = 12;
inline constexpr int kMaxContexts = 16;
inline constexpr int kMaxSpanBits = 16;
inline constexpr int kCodePadding = 8;

struct PackedHeader {
  std::uint16_t span_bits;
  std::uint16_t symbols;
};

/// Besides a value itself, a run may name one of these. Most runs alternate between two values,
/// so most take kValueBefore and spend no bits on their value.
inline constexpr std::uint8_t kValueBefore = 254;
inline constexpr std::uint8_t kSameValue = 255;

struct RunSymbol {
  std::uint8_t bits_and_context;
  std::uint8_t value;
  std::uint16_t last;  ///< The run's length less one.

  static constexpr std::uint8_t packed(int code_bits, int next_context) {
    return static_cast<std::uint8_t>(next_context << 4 | code_bits);
  }
  constexpr int code_bits() const { return bits_and_context & 15; }
  constexpr int next_context() const { return bits_and_context >> 4; }
};

/// The last two different values in a block.
class RecentValues {
 public:
  constexpr int current() const { return current_; }
  constexpr int before() const { return before_; }

  // Masks, since a compiler makes branches of the plain form, and those are mispredicted.
  constexpr void take(int named) {
    const int if_literal = (named - kValueBefore) >> 8;
    const int unless_same = (named - kSameValue) >> 8;
    const int next = (named & if_literal) | (before_ & ~if_literal);
    before_ ^= (before_ ^ current_) & unless_same;
    current_ ^= (current_ ^ next) & unless_same;
  }

 private:
  int current_ = 1;
  int before_ = 2;
};

}  // namespace kelso::endgame

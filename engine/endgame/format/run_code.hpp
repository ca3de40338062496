#pragma once

#include <cstdint>

// A packed table is a sequence of small values, cut into blocks of equal span. Each block is a
// string of Huffman codes, and each code stands for one run of a value.
//
//   PackedHeader
//   RunSymbol for each code, shortest first, which is all it takes to rebuild the codes
//   uint32 for each block: where its codes start; and one more for the end
//   the codes, highest bit first, each block on a new byte; then kCodePadding zeros

namespace kelso::endgame {

inline constexpr int kMaxCodeBits = 12;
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
  std::uint8_t code_bits;
  std::uint8_t value;
  std::uint16_t last;  ///< The run's length less one.
};

/// The last two different values in a block.
class RecentValues {
 public:
  constexpr int current() const { return current_; }
  constexpr int before() const { return before_; }

  constexpr void take(int named) {
    const int next = named == kValueBefore ? before_ : named;
    before_ = named == kSameValue ? before_ : current_;
    current_ = named == kSameValue ? current_ : next;
  }

 private:
  int current_ = 1;
  int before_ = 2;
};

}  // namespace kelso::endgame

#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/endgame/format/run_code.hpp"

namespace kelso::endgame {

/// The symbols that may follow in one context, and their canonical Huffman codes.
class RunAlphabet {
 public:
  explicit RunAlphabet(std::vector<RunSymbol> symbols);

  /// Shortest code first.
  const std::vector<RunSymbol>& symbols() const { return symbols_; }
  std::uint32_t code(int symbol) const { return codes_[symbol]; }

  /// The cheapest symbol with a length in the range, or else the longest that falls short of it.
  int choose(std::uint8_t value, int shortest, int longest) const;

  /// The best alphabet for a text that has each symbol so many times.
  RunAlphabet fitted_to(std::span<const std::uint64_t> uses, int max_code_bits) const;

 private:
  struct Choice {
    int length;
    int code_bits;
    int symbol;
  };

  std::vector<RunSymbol> symbols_;
  std::vector<std::uint32_t> codes_;
  std::array<std::vector<Choice>, 256> choices_;  // By RunSymbol::value, in order of length.
};

}  // namespace kelso::endgame

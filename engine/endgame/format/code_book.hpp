#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/endgame/format/run_alphabet.hpp"

namespace kelso::endgame {

/// A stretch of a block in which every position that matters has the same value. The positions
/// between two runs do not matter, so the first run may end anywhere among them.
struct Run {
  int first;
  int last;
  std::uint8_t value;
};

/// The alphabets of one packed array. Since a run has a choice of lengths, the best symbols depend
/// on their codes and the codes on the symbols chosen, so the book is refined in rounds.
class CodeBook {
 public:
  struct Limits {
    int span;
    int max_value;
    int max_code_bits;
    bool uses_contexts;  ///< Only if the values are wins, draws and losses.
  };

  struct Letter {
    int context;
    int symbol;
  };

  /// A book that can spell any block, and spells those like `samples` briefly.
  CodeBook(const std::vector<std::vector<Run>>& samples, Limits limits);

  /// By context.
  const std::vector<RunAlphabet>& alphabets() const { return alphabets_; }

  /// Appends the letters that spell a block.
  void spell(std::span<const Run> runs, std::vector<Letter>& spelling) const;

 private:
  void refine(const std::vector<std::vector<Run>>& samples);

  Limits limits_;
  std::vector<RunAlphabet> alphabets_;
};

}  // namespace kelso::endgame

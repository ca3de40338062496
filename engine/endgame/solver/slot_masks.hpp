#pragma once

#include <span>

#include "engine/board/bitboard.hpp"
#include "engine/endgame/solver/bit_matrix.hpp"

namespace kelso::endgame {

/// One side's pieces, as that side sees them.
struct OwnPieces {
  Bitboard men = 0;
  Bitboard kings = 0;

  Bitboard all() const { return men | kings; }
  bool is_possible() const { return all() != 0 && (men & kings) == 0; }
};

/// Many placements of one side, as a mask for each square, to answer a question about all at once.
/// The one who asks is Black, and these are White's pieces.
class SlotMasks {
 public:
  explicit SlotMasks(std::span<const OwnPieces> slots);

  /// In lines.
  std::size_t width() const { return piece_on_.width(); }

  /// The slots with a piece on the square of this bit.
  const Word* piece_on(int bit) const { return piece_on_.words(bit); }

  /// Writes the slots in which no two pieces share a square.
  void find_possible(OwnPieces black, BitLine* found) const;

 private:
  static constexpr int kPossibleRow = Square::kBitCount;

  BitMatrix piece_on_;
};

}  // namespace kelso::endgame

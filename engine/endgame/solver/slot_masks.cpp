#include "engine/endgame/solver/slot_masks.hpp"

namespace kelso::endgame {

SlotMasks::SlotMasks(std::span<const OwnPieces> slots) : piece_on_(kPossibleRow + 1, slots.size()) {
  for (std::size_t slot = 0; slot < slots.size(); ++slot) {
    if (slots[slot].is_possible()) set_bit(piece_on_.words(kPossibleRow), slot);
    for (const Square square : SquaresIn(turned(slots[slot].all())))
      set_bit(piece_on_.words(square.bit()), slot);
  }
}

void SlotMasks::find_possible(OwnPieces black, BitLine* found) const {
  for (std::size_t at = 0; at < width(); ++at) {
    BitLine possible = black.is_possible() ? piece_on_[kPossibleRow][at] : BitLine{};
    for (const Square square : SquaresIn(black.all())) possible &= ~piece_on_[square.bit()][at];
    found[at] = possible;
  }
}

}  // namespace kelso::endgame

#pragma once

#include <cstdint>

#include "engine/board/bitboard.hpp"
#include "engine/support/fixed_list.hpp"

namespace kelso {

/// A step or a whole jump. Its ends are not enough to tell it: two jumps may share them and take
/// different pieces, and a king may end where it began. Two moves are equal when they have the
/// same effect, whatever the order of their captures; see jump_path.hpp for that.
class Move {
 public:
  Move() = default;
  constexpr Move(Square from, Square to, Bitboard captured = 0)
      : bits_(captured << kCapturedShift | static_cast<std::uint64_t>(to.bit()) << 6 |
              static_cast<std::uint64_t>(from.bit())) {}

  constexpr Square from() const { return Square::from_bit(static_cast<int>(bits_ & 63)); }
  constexpr Square to() const { return Square::from_bit(static_cast<int>(bits_ >> 6 & 63)); }
  constexpr Bitboard captured() const { return bits_ >> kCapturedShift; }
  constexpr bool is_jump() const { return captured() != 0; }

  friend constexpr bool operator==(Move, Move) = default;

 private:
  static constexpr int kCapturedShift = 12;

  std::uint64_t bits_;
};

/// Twelve kings have at most 48 steps. A jumping piece stays on one of four lattices of eight
/// squares, and the pieces on one lattice have at most 17 paths between them.
inline constexpr int kMaxMoves = 68;

using MoveList = FixedList<Move, kMaxMoves>;

}  // namespace kelso

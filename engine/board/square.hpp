#pragma once

#include <cassert>
#include <compare>
#include <cstdint>

namespace kelso {

enum class Side : std::uint8_t { Black, White };

constexpr Side opposite(Side side) {
  return static_cast<Side>(static_cast<int>(side) ^ 1);
}

inline constexpr int kSquareCount = 32;

/// One of the 32 dark squares. People know it by its number, bitboards by its bit:
///
///          numbers                  bits
///      .  1  .  2  .  3  .  4     .  0  .  1  .  2  .  3      Black's back row, row 0
///      5  .  6  .  7  .  8  .     4  .  5  .  6  .  7  . (8)
///      .  9  . 10  . 11  . 12     .  9  . 10  . 11  . 12
///     13  . 14  . 15  . 16  .    13  . 14  . 15  . 16  . (17)
///      . 17  . 18  . 19  . 20     . 18  . 19  . 20  . 21
///     21  . 22  . 23  . 24  .    22  . 23  . 24  . 25  . (26)
///      . 25  . 26  . 27  . 28     . 27  . 28  . 29  . 30
///     29  . 30  . 31  . 32  .    31  . 32  . 33  . 34  .      White's back row, row 7
///
/// With the three unused bits, every diagonal step is a shift by 4 or 5, and a step off the side
/// lands on no square.
class Square {
 public:
  static constexpr int kBitCount = 35;

  Square() = default;
  static constexpr Square from_bit(int bit) { return Square(bit); }
  static constexpr Square from_number(int number) {
    assert(number >= 1 && number <= kSquareCount);
    return Square(number - 1 + (number - 1) / 8);
  }

  constexpr int bit() const { return bit_; }
  constexpr int number() const { return bit_ - bit_ / 9 + 1; }
  constexpr int row() const { return (number() - 1) / 4; }
  constexpr int column() const { return 2 * ((number() - 1) % 4) + 1 - row() % 2; }

  /// Where this square goes when the board is turned half round.
  constexpr Square turned() const { return Square(kBitCount - 1 - bit_); }

  friend constexpr auto operator<=>(Square, Square) = default;

 private:
  constexpr explicit Square(int bit) : bit_(bit) {}

  int bit_;
};

/// The square that a jump from `from` to `to` passes over.
constexpr Square between(Square from, Square to) {
  return Square::from_bit((from.bit() + to.bit()) >> 1);
}

}  // namespace kelso

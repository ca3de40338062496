#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "engine/board/safety.hpp"

// What the network sees: planes of 32 squares, in pairs, the mover's and then the opponent's.

namespace kelso::net {

/// The men and the kings.
inline constexpr int kPieceInputs = 4 * kSquareCount;

/// Then the tactics, which a network this small cannot work out from the pieces: those that have a
/// safe step, those in a jump that the opponent threatens, and the squares of safe threats.
inline constexpr int kInputs = kPieceInputs + 6 * kSquareCount;

/// A piece has at most two tactical inputs on, and so has an empty square.
inline constexpr int kMaxTacticalInputsOn = 2 * kSquareCount;

/// The inputs that are on, before the board is turned: bit i of word w is input 64 * w + i.
struct InputSet {
  std::array<std::uint64_t, kInputs / 64> words{};

  static constexpr InputSet of(const Position& position) {
    const auto planes = [](Bitboard movers, Bitboard opponents) {
      return pack_squares(movers) | std::uint64_t{pack_squares(opponents)} << 32;
    };
    const std::uint64_t pieces = planes(position.mover(), position.opponent());
    const auto pieces_on = [&](Bitboard squares) { return pieces & planes(squares, squares); };
    const Position passed = position.passed();
    const SafeSteps ours(position);
    const SafeSteps theirs(passed);
    const std::uint64_t kings = pieces_on(position.kings());
    return {{pieces ^ kings, kings, pieces_on(ours.origins() | theirs.origins()),
             pieces_on((attacked_squares(passed) & position.mover()) | jumpers(passed)),
             planes(ours.threats(), theirs.threats())}};
  }

  /// What to XOR an input's number with to turn the board, so that the mover's men go up.
  static constexpr int turn_for(Side mover) { return mover == Side::Black ? 0 : kSquareCount - 1; }
};

/// An input that has come on or gone off.
struct InputChange {
  static constexpr int kOn = 0x4000;
  static constexpr int kOff = 0xC000;

  std::int16_t code;  ///< The input's number with one of the above, so that its sign tells which.

  int input() const { return code & (kOn - 1); }
  bool is_on() const { return code > 0; }
};

/// The difference between two positions with the same mover, on the turned board.
class InputChanges {
 public:
  InputChanges(const InputSet& before, const InputSet& now, Side mover) {
#pragma GCC unroll 5
    for (int word = 0; word < std::ssize(now.words); ++word) {
      add_word(before.words[word], now.words[word],
               InputChange::kOn + 64 * word + InputSet::turn_for(mover));
    }
  }

  const InputChange* begin() const { return changes_.data(); }
  const InputChange* end() const { return changes_.data() + size_; }

 private:
  static constexpr int kBatch = 4;

  // A loop of unknown length costs a mispredicted branch. This one nearly always runs once, and
  // the next word overwrites the changes that it wrote too many.
  void add_word(std::uint64_t before, std::uint64_t now, int mask) {
    std::uint64_t left = before ^ now;
    InputChange* next = changes_.data() + size_;
    size_ += std::popcount(left);
    do {
#pragma GCC unroll 4
      for (int i = 0; i < kBatch; ++i, left &= left - 1) {
        const int bit = std::countr_zero(left);
        next++->code = static_cast<std::int16_t>(bit ^ mask ^ (before >> bit % 64) << 15);
      }
    } while (left != 0);
  }

  int size_ = 0;
  std::array<InputChange, kInputs + kBatch> changes_;
};

}  // namespace kelso::net

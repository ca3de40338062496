#pragma once

#include <array>
#include <cstdint>
#include <cstdlib>

#include "engine/board/position.hpp"

namespace kelso {

/// How often each step has refuted its position, which is the guess at how good it is elsewhere.
/// A step is remembered twice: by the pieces around its landing square, which tell a safe move
/// from an exchange or a blunder, and by the move that it answered.
class History {
 public:
  /// Ratings lie within twice this, either side of zero.
  static constexpr int kLimit = 8192;

  int rating(const Position& position, Move previous, Move step) const {
    const Tables& tables = tables_[static_cast<int>(position.side_to_move())];
    return tables.by_surroundings[id_of(step)][surroundings(position, step)] +
           tables.by_previous[id_of(previous)][id_of(step)];
  }

  void reward(const Position& position, Move previous, Move step, int bonus) {
    Tables& tables = tables_[static_cast<int>(position.side_to_move())];
    nudge(tables.by_surroundings[id_of(step)][surroundings(position, step)], bonus);
    nudge(tables.by_previous[id_of(previous)][id_of(step)], bonus);
  }

  void clear() { tables_ = {}; }

 private:
  static constexpr int kIds = 4 * Square::kBitCount;
  static constexpr int kSurroundingsBits = 7;

  struct Tables {
    std::array<std::array<std::int16_t, 1 << kSurroundingsBits>, kIds> by_surroundings;
    std::array<std::array<std::int16_t, kIds>, kIds> by_previous;
  };

  // Different for every step. Jumps may share, which costs only a little accuracy.
  static int id_of(Move move) {
    return 2 * (move.from().bit() + move.to().bit()) + static_cast<int>(move.to() > move.from());
  }

  static int surroundings(const Position& position, Move step) {
    constexpr Bitboard kNeighbours = 0b110'0000'0011;  // Of the square on bit 5.
    const auto near = [&](Bitboard pieces) { return pieces << 5 >> step.to().bit() & kNeighbours; };
    const std::uint64_t pattern = near(position.mover()) | near(position.opponent()) << 2;
    return static_cast<int>(pattern * 0x9E3779B97F4A7C15 >> (64 - kSurroundingsBits));
  }

  // The further an entry is from zero, the less it moves outwards, so it stays within the limit.
  static void nudge(std::int16_t& entry, int bonus) {
    entry = static_cast<std::int16_t>(entry + bonus - entry * std::abs(bonus) / kLimit);
  }

  std::array<Tables, 2> tables_{};
};

}  // namespace kelso

#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstdlib>

#include "engine/board/safety.hpp"
#include "engine/eval/score.hpp"
#include "engine/support/fixed_list.hpp"

// The inputs of the effort network. The board is turned so that the mover is Black.

namespace kelso::proof::effort {

inline constexpr int kPlanes = 3;     // Men, kings, and pieces with a safe step.
inline constexpr int kCounts = 10;    // Of steps, threats, pieces, and pieces beyond the tables.
inline constexpr int kDistances = 6;  // From a king to the nearest piece of the other side.
inline constexpr int kKnots = 25;     // The evaluation lies between two of these.
inline constexpr int kSideFeatures = kPlanes * kSquareCount + 3 * kCounts + kDistances;
inline constexpr int kInputs = 2 * kSideFeatures + kCounts + 2 + kKnots;

/// The numbers of the inputs that are 1.
class Inputs {
 public:
  Inputs() = default;
  [[gnu::always_inline]] Inputs(const Position& position, int tablebase_pieces) {
    const Position view = position.side_to_move() == Side::Black ? position : position.turned();
    add_side(view, 0);
    add_side(view.passed(), kSideFeatures);
    add(2 * kSideFeatures + std::clamp(view.piece_count() - tablebase_pieces - 1, 0, kCounts - 1));
    add(2 * kSideFeatures + kCounts + static_cast<int>(is_threatened(view)));
  }

  const std::uint16_t* begin() const { return numbers_.begin(); }
  const std::uint16_t* end() const { return numbers_.end(); }

 private:
  void add(int number) { numbers_.push_back(static_cast<std::uint16_t>(number)); }

  [[gnu::always_inline]] void add_side(const Position& view, int first) {
    const SafeSteps safe(view);
    const Bitboard kings = view.mover() & view.kings();
    const Bitboard pieces = close_gaps(view.mover() ^ kings) | close_gaps(kings) << kSquareCount;
    for (Bitboard left = pieces; left != 0; left &= left - 1) add(first + std::countr_zero(left));
    first += 2 * kSquareCount;
    for (Bitboard left = close_gaps(safe.origins()); left != 0; left &= left - 1) {
      add(first + std::countr_zero(left));
    }
    first += kSquareCount;
    add(first + std::min(count_steps(view), kCounts - 1));
    add(first + kCounts + std::min(count(safe.threats()), kCounts - 1));
    add(first + 2 * kCounts + std::min(count(view.mover()), kCounts - 1));
    first += 3 * kCounts;

    std::array<Bitboard, kDistances - 1> rings{};
    Bitboard reach = view.opponent();
#pragma GCC unroll 8
    for (int i = 0; i < kDistances - 1; ++i) {
      rings[i] = reach = (reach | reach << 4 | reach << 5 | reach >> 4 | reach >> 5) & kAllSquares;
    }
    for (const Square king : SquaresIn(kings)) {
      int distance = 0;
#pragma GCC unroll 8
      for (int i = 0; i < kDistances - 1; ++i) distance += contains(rings[i], king) ? 0 : 1;
      add(first + distance);
    }
  }

  // A piece has at most three, and a board at most a piece on each square.
  FixedList<std::uint16_t, 3 * kSquareCount + 8> numbers_;
};

/// The NNUE's evaluation for the mover, as two neighbouring inputs that add up to 1.
struct Knot {
  static constexpr int kOne = 1 << 15;

  int input;
  int past;  ///< The value of the next input, out of kOne.

  static Knot of(Score evaluation) {
    const int score = evaluation.value();
    const int place = (kOne + score * kOne / (std::abs(score) + 150)) * (kKnots / 2);
    return {kInputs - kKnots + place / kOne, place % kOne};
  }
};

}  // namespace kelso::proof::effort

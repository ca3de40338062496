#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <iterator>

#include "engine/board/both_views.hpp"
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

/// The first layer has a row of weights for each input. After those come sums of two rows, one for
/// each piece together with its safe step.
inline constexpr int kRows = kInputs + kPieceInputs;

/// The inputs that are on, before the board is turned: bit i of word w is input 64 * w + i.
struct InputSet {
  std::array<std::uint64_t, kInputs / 64> words{};

  static InputSet of(const Position& position) {
    const auto planes = [](BitboardPair squares) {
      const BitboardPair packed = close_gaps(squares);
      return packed[0] | packed[1] << 32;
    };
    const BothViews views(position);
    const SafeSteps steps(views);
    const BitboardPair victims = attacked_squares(views.passed()) & views.mover();
    const std::uint64_t kings = planes(views.mover() & views.kings());
    return {{planes(views.mover()) ^ kings, kings, planes(steps.origins()),
             planes(BitboardPair{victims[0], jumpers(views)[1]}), planes(steps.threats())}};
  }

  /// What to XOR an input's number with to turn the board, so that the mover's men go up.
  static constexpr int turn_for(Side mover) { return mover == Side::Black ? 0 : kSquareCount - 1; }
};

/// Rows of the first layer, before the board is turned: bit i of word w is row 64 * w + i.
struct RowSet {
  std::array<std::uint64_t, kRows / 64> words{};

  /// The rows of the inputs that are on in one position and not in another.
  static RowSet between(const InputSet& with, const InputSet& without) {
    RowSet rows;
#pragma GCC unroll 5
    for (int word = 0; word < std::ssize(with.words); ++word)
      rows.words[word] = with.words[word] & ~without.words[word];
    return rows;
  }

  /// Fewer rows with the same sum. Most pieces that come or go take a safe step with them.
  RowSet combined() const {
    const auto [men, kings, safe, jumps, threats, safe_men, safe_kings] = words;
    return {{men & ~safe, kings & ~safe, safe & ~(men | kings), jumps, threats,
             safe_men | (men & safe), safe_kings | (kings & safe)}};
  }
};

/// The inputs that are on in one position and not in another, by their numbers on the turned board.
class InputDifference {
  struct Word {
    std::uint64_t bits;
    int first_input;
  };

 public:
  InputDifference(const InputSet& with, const InputSet& without, Side mover)
      : InputDifference(RowSet::between(with, without), mover) {}

  InputDifference(const RowSet& rows, Side mover) {
    Word* next = words_.data();
#pragma GCC unroll 7
    for (int word = 0; word < std::ssize(rows.words); ++word) {
      const std::uint64_t bits = rows.words[word];
      *next = {bits, 64 * word + InputSet::turn_for(mover)};
      next += static_cast<int>(bits != 0);
      size_ += std::popcount(bits);
    }
    next->bits = 0;
  }

  /// Goes from word to word without a branch, since that would often be mispredicted. Its work is
  /// hidden behind the wait for each input's weights.
  class Iterator {
   public:
    Iterator(const Word* word, int left) : word_(word), bits_(word->bits), left_(left) {}

    int operator*() const { return std::countr_zero(bits_) ^ word_->first_input; }
    void operator++() {
      bits_ &= bits_ - 1;
      const auto is_done = static_cast<std::uint64_t>(bits_ == 0);
      bits_ |= word_[1].bits & -is_done;
      word_ += is_done;
      --left_;
    }
    bool operator==(std::default_sentinel_t /*end*/) const { return left_ == 0; }

   private:
    const Word* word_;
    std::uint64_t bits_;
    int left_;
  };

  Iterator begin() const { return {words_.data(), size_}; }
  static std::default_sentinel_t end() { return {}; }

 private:
  int size_ = 0;
  std::array<Word, kRows / 64 + 1> words_;  // Those that have an input, and then an empty one.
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
struct InputChanges {
  InputChanges(const InputSet& before, const InputSet& now, Side mover)
      : off(before, now, mover), on(now, before, mover) {}

  /// The same difference in a third fewer rows, for a RowTable.
  static InputChanges combined(const InputSet& before, const InputSet& now, Side mover) {
    return {mover, RowSet::between(before, now).combined(),
            RowSet::between(now, before).combined()};
  }

  /// Goes through both kinds of change. Taking each kind by itself is faster.
  struct Iterator {
    InputDifference::Iterator off;
    InputDifference::Iterator on;

    InputChange operator*() const {
      return {static_cast<std::int16_t>(off != end() ? InputChange::kOff | *off
                                                     : InputChange::kOn | *on)};
    }
    void operator++() { ++(off != end() ? off : on); }
    bool operator==(std::default_sentinel_t last) const { return off == last && on == last; }
  };

  Iterator begin() const { return {off.begin(), on.begin()}; }
  static std::default_sentinel_t end() { return {}; }

  InputDifference off;
  InputDifference on;

 private:
  InputChanges(Side mover, const RowSet& gone, const RowSet& come)
      : off(gone, mover), on(come, mover) {}
};

}  // namespace kelso::net

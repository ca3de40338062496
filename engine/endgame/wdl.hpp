#pragma once

#include <cstdint>
#include <string_view>

namespace kelso {

/// The result of best play, for the side to move.
enum class Wdl : std::uint8_t { Loss, Draw, Win };

/// The same result as the other side sees it.
constexpr Wdl operator-(Wdl value) {
  return static_cast<Wdl>(2 - static_cast<int>(value));
}

constexpr std::string_view to_text(Wdl value) {
  if (value == Wdl::Draw) return "draw";
  return value == Wdl::Win ? "win" : "loss";
}

/// Whether a probe may wait for the disk.
enum class Fetch : std::uint8_t { FromDisk, IfLoaded };

/// A result, and how far off the next step towards it is.
struct Outcome {
  Wdl value;

  /// The plies up to and including the next capture or man move, or to the end of the game if
  /// that comes first. The winner hurries and the loser delays. It is 0 for a draw.
  int plies;

  /// Higher is better for the mover: quick wins, slow wins, draws, slow losses, quick losses.
  constexpr int rank() const { return (static_cast<int>(value) - 1) * (1000 - plies); }

  /// The outcome for the side that moved into this one.
  constexpr Outcome before_move() const {
    return value == Wdl::Draw ? *this : Outcome{-value, plies + 1};
  }

  friend constexpr bool operator==(Outcome, Outcome) = default;
};

}  // namespace kelso

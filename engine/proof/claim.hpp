#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include "engine/board/game.hpp"
#include "engine/endgame/wdl.hpp"

namespace kelso::proof {

/// That `prover` gets at least `goal`, a draw or a win. The other side is the defender.
struct Claim {
  Side prover;
  Wdl goal;

  bool is_win() const { return goal == Wdl::Win; }

  /// The claim that is true exactly when this one is false.
  Claim denial() const { return {opposite(prover), is_win() ? Wdl::Draw : Wdl::Win}; }
};

/// A position, with all that the draw rules ask about the way to it.
struct Place {
  Position position;
  int quiet_plies;

  /// A position that the game has had twice may still come again.
  bool near_repetition;

  Place after(Move move) const {
    const bool quiet = position.is_reversible(move);
    return {position.after(move), quiet ? quiet_plies + 1 : 0, quiet && near_repetition};
  }
};

/// The proof number of a claim that looks false. No bound is ever drawn from it.
inline constexpr float kHopeless = 255;

/// What is known of a claim in one position.
struct Standing {
  static constexpr std::uint8_t kUnproved = 127;

  /// The proof number: the logarithm of the work that seems to be left.
  float number = kHopeless;

  /// How a proof depends on the 80-ply rule, and less is better. A win takes at most this many
  /// plies to the next capture or man move. A draw holds once the count has reached this.
  std::uint8_t plies = kUnproved;

  /// The bits in the count of nodes spent here. With none, it can be worked out again at once.
  std::uint8_t work = 0;

  static Standing proved(int plies) { return {0, static_cast<std::uint8_t>(plies)}; }

  static std::uint8_t work_of(std::uint64_t nodes) {
    return static_cast<std::uint8_t>(std::clamp(static_cast<int>(std::bit_width(nodes)), 1, 31));
  }

  /// Whether the number is an estimate that no search has tried.
  bool is_guess() const { return work == 0 && number > 0 && number < kHopeless; }

  bool proves(Claim claim, int quiet_plies) const {
    if (plies == kUnproved) return false;
    return claim.is_win() ? quiet_plies + plies <= kQuietPlyLimit : plies <= quiet_plies;
  }

  /// `plies` for the position before, by way of a move that is `quiet` or not.
  int plies_before(Claim claim, bool quiet) const {
    if (claim.is_win()) return quiet ? plies + 1 : 1;
    return quiet && plies > 0 ? plies - 1 : 0;
  }
};

/// How a turn of work on a claim has ended.
enum class Status : std::uint8_t { Open, Proved, OutOfMemory };

}  // namespace kelso::proof

#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "engine/proof/effort/numbers.hpp"

namespace kelso::proof {

/// How often the prover's pieces have stood on the same squares in what has been proved so far.
///
/// A proof must follow the defender everywhere, but the prover may stay at home. One who keeps to a
/// few placements meets his own proofs again, and so closes a draw with fewer positions.
class Habits {
 public:
  explicit Habits(Side prover) : prover_(prover) {}

  void reinforce(const Position& proved) {
    std::uint16_t& uses = uses_[index_of(proved)];
    if (uses < kMostUses) ++uses;
  }

  /// A guess at a proof number, less half a bit for each doubling of the placement's uses.
  float discounted(const Position& position, float guess) const {
    const auto uses = static_cast<float>(uses_[index_of(position)]);
    return std::max(guess - rough_log2(1 + uses) / 2, kLeastNumber);
  }

 private:
  static constexpr int kIndexBits = 16;
  static constexpr int kMostUses = 1023;

  // Against other material the same squares are another plan.
  std::size_t index_of(const Position& position) const {
    const Bitboard own = position.pieces(prover_);
    const Bitboard others = position.pieces(opposite(prover_));
    const std::uint64_t material = 32 * count(others) + count(others & position.kings());
    const std::uint64_t mix = own * 0xD1B54A32D192ED03 +
                              (own & position.kings()) * 0xA24BAED4963EE407 +
                              material * 0x8CB92BA72F3D8DD7;
    return static_cast<std::size_t>((mix ^ mix >> 32) * 0x9FB21C651E98DF25 >> (64 - kIndexBits));
  }

  Side prover_;
  std::vector<std::uint16_t> uses_ = std::vector<std::uint16_t>(std::size_t{1} << kIndexBits);
};

}  // namespace kelso::proof

#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <functional>

#include "engine/proof/claim.hpp"

// A proof number is kept as its logarithm, in bits. It is 0 for what is proved.

namespace kelso::proof {

inline constexpr float kLeastNumber = 0.25F;

/// The most that an estimate gives, for a claim that is surely false.
inline constexpr float kGreatestEstimate = 64;

/// Exact at the powers of two and linear between them, as the bits of a float are.
inline float rough_exp2(float bits) {
  return std::bit_cast<float>(static_cast<std::int32_t>((bits + 127) * 0x1p23F));
}

inline float rough_log2(float value) {
  return static_cast<float>(std::bit_cast<std::int32_t>(value) - (127 << 23)) * 0x1p-23F;
}

/// The proof number of a position where the defender moves, from those of its `moves`. In a tree
/// that is their sum. But a large proof is mostly transpositions, and a draw may be a closed set,
/// so the sum fades into the maximum as it grows. Each move also costs a step, so that a prover who
/// takes the least number makes progress.
template <class Moves, class NumberOf>
float number_of_defences(Claim claim, const Moves& moves, NumberOf number_of) {
  constexpr float kNegligible = 8;
  const float step = claim.is_win() ? 2 : 1;
  const float largest_proof = claim.is_win() ? kGreatestEstimate : kGreatestEstimate / 2;
  float hardest = 0;
  for (const auto& move : moves) hardest = std::max(hardest, std::invoke(number_of, move));
  if (hardest == 0 || hardest >= kHopeless - 8 || moves.size() == 1) return hardest;
  float sum = 0;
  for (const auto& move : moves) {
    const float number = std::invoke(number_of, move);
    if (number > 0 && number > hardest - kNegligible) sum += rough_exp2(number - hardest);
  }
  return hardest + std::max(1 - hardest / largest_proof, 0.F) * (rough_log2(sum) / 2 + step);
}

}  // namespace kelso::proof

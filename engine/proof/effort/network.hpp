#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "engine/proof/effort/features.hpp"
#include "engine/proof/effort/numbers.hpp"

// The effort network, a proof cost network: it says how large the proof of a claim will be.

namespace kelso::proof::effort {

inline constexpr int kHiddenUnits = 128;
inline constexpr int kSecondUnits = 16;

/// What 1.0 is in a weight and in a hidden unit, and where the units are clipped.
inline constexpr int kWeightOne = 128;
inline constexpr int kUnitCeiling = 32;

/// An output of 1.0 adds this to half of kGreatestEstimate.
inline constexpr float kBitsPerUnit = 16;

/// There is a head for each goal, with the prover or the defender to move.
inline constexpr int kClaimHeads = 4;

inline int head_for(const Position& position, Claim claim) {
  return (claim.is_win() ? 2 : 0) + (position.side_to_move() == claim.prover ? 1 : 0);
}

/// What its file holds.
struct EffortWeights {
  struct Head {
    std::array<std::array<std::int8_t, kSecondUnits>, kHiddenUnits> second;
    std::array<std::int8_t, kSecondUnits> bias;
    std::array<std::int8_t, kSecondUnits> output;
  };

  std::array<std::array<std::int8_t, kHiddenUnits>, kInputs> rows;
  std::array<Head, kClaimHeads> heads;

  std::string to_bytes() const;
};

/// The weights as vector code reads them: the second layer's by two inputs and then by output.
struct alignas(64) EffortNetwork {
  struct Head {
    std::array<std::int16_t, kHiddenUnits * kSecondUnits> second;
    std::array<std::int32_t, kSecondUnits> bias;
    std::array<std::int32_t, kSecondUnits> output;
  };

  std::array<std::array<std::int16_t, kHiddenUnits>, kInputs> rows;
  std::array<Head, kClaimHeads> heads;

  void assign(const EffortWeights& weights);

  static const EffortNetwork& embedded();
};

}  // namespace kelso::proof::effort

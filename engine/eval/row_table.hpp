#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "engine/eval/network.hpp"

namespace kelso::net {

/// A network's first layers, with the extra rows that InputChanges::combined() names.
struct RowTable {
  struct alignas(64) Layer {
    std::array<Sums, kRows> first;
  };

  explicit RowTable(const Network& network) : source(&network) {
    for (int phase = 0; phase < kPhases; ++phase) {
      auto& rows = phases[phase].first;
      std::ranges::copy(network.phases[phase].first, rows.begin());
      for (int piece = 0; piece < kPieceInputs; ++piece) {
        const Sums& safe_step = rows[kPieceInputs + piece % (2 * kSquareCount)];
        for (int i = 0; i < kSums; ++i)
          rows[kInputs + piece][i] = static_cast<std::int16_t>(rows[piece][i] + safe_step[i]);
      }
    }
  }

  const Network* source;
  std::array<Layer, kPhases> phases;
};

}  // namespace kelso::net

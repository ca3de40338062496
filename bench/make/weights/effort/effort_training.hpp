#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "engine/engine.hpp"

namespace kelso::train {

struct EffortSettings {
  std::uint64_t positions = 20'000'000;
  std::uint64_t seed = 1;
};

/// Trains the solver's effort network on endings from the engine's own games and on scattered
/// boards, with the engine's tables, and returns the file. `on_progress` gets the share that is
/// done and the error in bits.
std::string train_effort(const Engine& engine, const EffortSettings& settings,
                         const std::function<void(double, double)>& on_progress);

}  // namespace kelso::train

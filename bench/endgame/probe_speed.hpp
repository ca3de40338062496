#pragma once

#include <chrono>
#include <optional>

#include "engine/endgame/tablebase.hpp"

namespace kelso::endgame {

/// The mean time of one call.
struct ProbeSpeed {
  std::chrono::duration<double> probe;
  std::chrono::duration<double> ranking;
};

/// Times random positions with so many pieces a side, either to move. They are scattered over the
/// tables, so a search finds more of its probes in the processor's cache than this does. Gives
/// nothing if the tables have none of them.
std::optional<ProbeSpeed> measure_probes(const Tablebase& tables, int black, int white);

}  // namespace kelso::endgame

#pragma once

#include <cstdint>
#include <functional>

#include "engine/endgame/solver/raw_wdl.hpp"
#include "engine/endgame/solver/solver_side.hpp"

namespace kelso::endgame {

/// Finds the value of every position of a matchup in which the mover has a jump. `rows` has the
/// RawShape of the reversed matchup. A bit is set in the first plane if the best jump wins or
/// draws, and in the second if it loses or draws. `on_progress` is told the fraction done.
void solve_jumps(const SolverSide& mover, const SolverSide& opponent, const RawWdlSet& raw,
                 std::uint8_t* rows, const std::function<void(double)>& on_progress);

}  // namespace kelso::endgame

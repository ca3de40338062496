#pragma once

#include <span>

#include "engine/endgame/solver/solver.hpp"

namespace kelso::endgame {

/// A spoiled win or loss is a draw only because of the 80-ply rule. `solved` comes with those that
/// are too slow themselves. This adds those that lead only through such positions, here or in the
/// dependencies, and sorts them. They are few, so it takes back moves from them one at a time.
void find_spoiled(std::span<SolvedMatchup> solved, const RawWdlSet& raw);

}  // namespace kelso::endgame

#pragma once

#include "engine/endgame/solver/dte_solver.hpp"

namespace kelso::endgame {

/// The code of a position of up to four pieces in which both sides have some. These would double
/// the size of the binary, so a slice is solved when it is first asked for. Any thread may call.
DteCode built_in_dte(const Position& position);

}  // namespace kelso::endgame

#pragma once

#include "engine/endgame/army.hpp"
#include "engine/endgame/wdl.hpp"

namespace kelso::endgame {

/// The value of any position of up to four pieces in which both sides have some.
Wdl embedded_value(const Position& position);

/// Outcome::plies of such a position, if it is a win that needs more than one.
int embedded_win_plies(const Position& position);

}  // namespace kelso::endgame

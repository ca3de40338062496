#pragma once

#include <span>

#include "engine/engine.hpp"
#include "engine/support/random.hpp"

// Where training games begin. `judge` turns down a start that leaves a side nothing to play for.
namespace kelso::train {

/// A few random moves from the usual start, often with a few men gone from each side.
Game random_opening(Engine& judge, Random& random);

/// One of `openings`, and up to four random moves, so that its games differ.
Game varied_opening(std::span<const Game> openings, Engine& judge, Random& random);

/// Seven to twelve pieces on random squares: the sort of ending that composers set, and that the
/// engine's own play seldom reaches.
Game scattered_ending(Engine& judge, Random& random);

}  // namespace kelso::train

#pragma once

#include <span>

#include "engine/board/position.hpp"
#include "engine/search/limits.hpp"
#include "engine/search/result.hpp"
#include "engine/settings.hpp"
#include "engine/support/random.hpp"

namespace kelso {

/// Whether the side to move has an elementary win, such as two kings against one, that a person of
/// this `level` knows by heart. Looking a few plies ahead never finds it, so it is played with no
/// handicap but limit_to_finishing().
bool knows_how_to_finish(const Position& position, int level);
void limit_to_finishing(SearchLimits& limits, bool is_in_tablebase);

/// Shortens the search to what a weak `level` sees.
void limit_to_skill(SearchLimits& limits, int level);

/// The line that a weak `level` plays. It misjudges each by a random amount, which is larger at
/// lower levels.
std::size_t choose_with_skill(std::span<const Line> lines, int level, Random& random);

}  // namespace kelso

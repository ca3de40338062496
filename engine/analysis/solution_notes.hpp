#pragma once

// Putting a solution into the user's record, and taking it out again.

#include "engine/analysis/review.hpp"

namespace kelso::analysis {

/// Takes out the moves of an earlier solution, unless the user has added to them.
void remove_old_solution(pdn::Record& record);

/// Adds the review's tree, if it has one. It is the main line of a record without moves, and else a
/// variation. Returns whether it is the main line, which the caller's note must then announce.
bool add_solution(pdn::Record& record, const Review& review);

}  // namespace kelso::analysis

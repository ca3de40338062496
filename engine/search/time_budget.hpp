#pragma once

#include <chrono>

#include "engine/search/limits.hpp"
#include "engine/search/tuning.hpp"

namespace kelso {

/// How long one move may take.
struct TimeBudget {
  using Duration = std::chrono::duration<double, std::milli>;

  /// No new iteration starts after this, scaled by how unsettled the search is.
  Duration target = Duration::max();

  /// The search is cut off here.
  Duration limit = Duration::max();
};

/// `overhead` is the time that a move loses on its way to the clock.
TimeBudget budget_for(const SearchLimits& limits, Milliseconds overhead,
                      const SearchTuning& tuning = {});

}  // namespace kelso

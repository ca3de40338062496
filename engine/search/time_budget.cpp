#include "engine/search/time_budget.hpp"

#include <algorithm>

namespace kelso {
namespace {

using Duration = TimeBudget::Duration;

TimeBudget share_of_clock(const GameClock& clock, Duration overhead) {
  // Games run longer, but a quarter of the moves are forced and the early ones decide.
  constexpr int kMovesToPlanFor = 20;
  const int moves = std::clamp(clock.moves_to_go.value_or(kMovesToPlanFor), 1, 2 * kMovesToPlanFor);
  const Duration increment = std::max(Duration(clock.increment), Duration::zero());

  // The moves to come have their overhead too, unless the increment pays for it.
  const Duration owed = std::max(overhead - increment, Duration::zero()) * (moves - 1);
  const Duration remaining = std::max(Duration(clock.remaining) - overhead, Duration::zero());
  const Duration usable = remaining - std::min(owed, remaining / 2);

  // A clock that lived on its increment alone would be lost to the first stall of the machine, so
  // a low one saves up. It settles at ten to twenty increments.
  const Duration share = usable / moves + std::min(increment * 0.75, usable / 40);
  const Duration limit = std::min(share * 4, usable * (moves == 1 ? 0.8 : 0.4));
  // The iteration that is running at the target still has to finish.
  return {.target = std::min(share * 0.7, limit), .limit = limit};
}

}  // namespace

TimeBudget budget_for(const SearchLimits& limits, Milliseconds overhead) {
  TimeBudget budget = limits.clock ? share_of_clock(*limits.clock, overhead) : TimeBudget{};
  if (limits.move_time) {
    const Duration fixed = std::max(Duration(*limits.move_time), Duration::zero());
    budget.limit = std::min(budget.limit, fixed - std::min(Duration(overhead), fixed / 50));
  }
  return budget;
}

}  // namespace kelso

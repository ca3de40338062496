#pragma once

#include "bench/make/tables/plan.hpp"

namespace kelso::endgame {

/// Plans those of `slices` that are not finished, and their dependencies that lack a file. See Plan
/// for `whole`.
Plan plan_build(const BuildFolder& build_folder, std::vector<Slice> slices,
                const std::vector<Slice>& whole = {});

/// Solves the plan's slices and writes their files. A slice that another process has in hand is
/// waited for, and not solved twice.
void build_slices(const BuildFolder& build_folder, const Plan& plan, int threads,
                  const PlanProgress& on_progress);

}  // namespace kelso::endgame

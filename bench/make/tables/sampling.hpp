#pragma once

#include <cstdint>
#include <vector>

#include "bench/make/tables/audit.hpp"
#include "engine/endgame/tablebase_files.hpp"

namespace kelso::endgame {

/// Probes `count` random positions of each matchup in the folder, its longest win, and as many of
/// its spoiled positions. Each value and distance must follow from those of the successors. Unlike
/// audit_slices() it solves nothing, so it is quick for any size.
AuditResult sample_slices(const std::filesystem::path& folder, const std::vector<Slice>& slices,
                          int count, const PlanProgress& on_progress);

}  // namespace kelso::endgame

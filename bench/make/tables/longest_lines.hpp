#pragma once

#include "bench/make/tables/plan.hpp"

namespace kelso::endgame {

/// The memory that build_longest_lines() needs, and the disk, in bytes.
struct LongestLinesNeed {
  std::uint64_t memory;
  std::uint64_t disk;
};

/// The slices of `slices` that can have a DTE file, and lack a sound one.
std::vector<Slice> without_longest_lines(const BuildFolder& build_folder,
                                         std::vector<Slice> slices);

LongestLinesNeed need_for_longest_lines(const std::vector<Slice>& slices);

/// Writes the DTE files of `slices`. It solves their dependencies again, in memory.
void build_longest_lines(const BuildFolder& build_folder, const std::vector<Slice>& slices,
                         const PlanProgress& on_progress);

}  // namespace kelso::endgame

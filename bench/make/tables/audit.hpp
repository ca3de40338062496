#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "bench/make/tables/plan.hpp"

// The files leave out most positions, so their values cannot be checked against each other
// quickly. The solver therefore proposes an outcome for every position, and is not trusted: each
// outcome must follow from those of its successors by the engine's own move generator, and the
// files must agree with it. The plies fall along every winning line, so outcomes that pass cannot
// be holding each other up in a circle.

namespace kelso::endgame {

/// Checks `solved`, which has all its DTZ, against its successors. Throws an Error that names
/// the first position at fault.
void check_successors(std::span<const SolvedMatchup> solved, const RawWdlSet& raw);

inline constexpr SolveOptions kAuditing{.keeps_all_dtz = true};

struct AuditResult {
  std::uint64_t positions = 0;
  std::vector<std::string> faults;  ///< At most one for each slice.
};

/// Checks the files of `slices`, which are the goals of `plan`.
AuditResult audit_slices(const BuildFolder& build_folder, const Plan& plan,
                         const std::vector<Slice>& slices, int threads,
                         const PlanProgress& on_progress);

}  // namespace kelso::endgame

#pragma once

#include <span>
#include <string>

#include "engine/endgame/format/paged_file.hpp"
#include "engine/endgame/solver/solver.hpp"

namespace kelso::endgame {

/// The bytes of a slice's file. They are the same on every machine.
std::string pack_file(FileKind kind, std::span<const SolvedMatchup> solved);

/// The winner's moves to the end, for the wins in which it has no jump.
struct DteRuns {
  Census census;  ///< Without the 80-ply rule. The longest win is in plies to the end.
  RunLog runs;
};

std::string pack_dte_file(const Slice& slice, std::span<const DteRuns> matchups);

}  // namespace kelso::endgame

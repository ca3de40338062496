#pragma once

// The checker plays a proof's strategies against every defence. It knows the rules and the tables,
// and must include nothing of the solver, the search or the evaluation.

#include <cstddef>
#include <functional>
#include <vector>

#include "engine/endgame/tablebase.hpp"
#include "engine/proof/proof.hpp"

namespace kelso::proof {

/// What a proof that holds rests on.
struct Support {
  /// The positions whose moves were played. A proof may list others too.
  std::vector<Position> used;

  std::size_t table_positions = 0;
  int table_pieces = 0;  ///< The most in any of those.
};

/// Throws an Error that gives the position, unless every strategy reaches its goal under both draw
/// rules. `on_progress` gets the share that is done, and may throw to give up.
Support check(const Proof& proof, const Tablebase& tablebase,
              const std::function<void(double)>& on_progress = {});

/// Checks `proof`, and leaves it only the moves and the tables that it needs.
void check_and_trim(Proof& proof, const Tablebase& tablebase);

}  // namespace kelso::proof

#pragma once

#include <optional>

#include "engine/proof/assessor.hpp"
#include "engine/proof/strategy.hpp"

namespace kelso::proof {

/// The strategy for a claim that is proved at the root, read back from the table.
Strategy read_strategy(Assessor& assessor, Claim claim);

/// The first move of such a strategy. There is one even where a table settles the claim.
std::optional<Move> read_first_move(Assessor& assessor, Claim claim);

}  // namespace kelso::proof

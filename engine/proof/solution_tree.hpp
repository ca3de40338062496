#pragma once

#include "engine/proof/solution.hpp"

namespace kelso::proof {

/// Fills in the prover, the tree and the second solutions, once `solver` has solved the game. With
/// no budget the lines are still whole, but plainer, and have fewer stars.
void grow_tree(Solution& solution, const Game& game, Solver& solver, Engine& adviser,
               SolverLimits budget, const SearchControl& control);

}  // namespace kelso::proof

#include "engine/proof/inquiry.hpp"

#include <algorithm>

namespace kelso::proof {

std::optional<bool> Inquiry::gets(const Game& game, Side side, Wdl goal, std::uint64_t most_nodes) {
  const Wdl rivals_goal = goal == Wdl::Win ? Wdl::Draw : Wdl::Win;
  if (knows(game, side, goal)) return true;
  if (knows(game, opposite(side), rivals_goal)) return false;
  if (is_spent()) return std::nullopt;

  const bool is_to_move = side == game.position().side_to_move();
  SolverLimits limits = remainder();
  limits.nodes = std::min(limits.nodes.value_or(most_nodes), most_nodes);
  limits.at_least = is_to_move ? goal : rivals_goal;
  const Finding found = solver_->solve(game, limits, *control_);
  charge(found.nodes);
  if (found.halt != Halt::Solved) return std::nullopt;
  return (found.lower >= *limits.at_least) == is_to_move;
}

SolverLimits Inquiry::remainder() const {
  SolverLimits left = budget_;
  if (left.nodes) *left.nodes -= std::min(*left.nodes, spent_);
  if (left.time) {
    const auto used = SearchControl::Clock::now() - started_;
    *left.time -= std::min(*left.time, std::chrono::duration_cast<Milliseconds>(used));
  }
  return left;
}

bool Inquiry::is_spent() const {
  control_->poll();
  const SolverLimits left = remainder();
  return control_->is_stopped() || left.nodes == std::uint64_t{0} || left.time == Milliseconds(0);
}

}  // namespace kelso::proof

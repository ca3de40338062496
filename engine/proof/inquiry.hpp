#pragma once

#include <cstdint>
#include <optional>

#include "engine/proof/solver.hpp"

namespace kelso::proof {

/// Puts many small questions to a solver, within one budget.
class Inquiry {
 public:
  Inquiry(Solver& solver, const SolverLimits& budget, const SearchControl& control)
      : solver_(&solver), budget_(budget), control_(&control) {}

  Solver& solver() const { return *solver_; }

  /// Whether it is proved already that `side` gets at least `goal`, a draw or a win.
  bool knows(const Game& game, Side side, Wdl goal) const {
    return solver_->effort(game, side, goal).has_value();
  }

  /// Whether `side` gets at least `goal`, if that can be proved or disproved with `most_nodes`.
  std::optional<bool> gets(const Game& game, Side side, Wdl goal,
                           std::uint64_t most_nodes = UINT64_MAX);

  /// What is left of the budget.
  SolverLimits remainder() const;
  bool is_spent() const;

  /// Counts other work against the budget.
  void charge(std::uint64_t nodes) { spent_ += nodes; }

 private:
  Solver* solver_;
  SolverLimits budget_;
  const SearchControl* control_;
  SearchControl::Clock::time_point started_ = SearchControl::Clock::now();
  std::uint64_t spent_ = 0;
};

inline Game game_after(Game game, Move move) {
  game.play(move);
  return game;
}

}  // namespace kelso::proof

#pragma once

// Solving a position for a reader: the result, the play that shows it, and the proof.
//
//     const Solution solution = find_solution(engine, game, {.nodes = 1'000'000});
//     if (solution.finding.value() == Wdl::Win) show(solution.tree);

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/proof/proof.hpp"
#include "engine/proof/solver.hpp"

namespace kelso::proof {

/// Why a line goes no further. The prover has its result in every case.
enum class LineEnd : std::uint8_t {
  Won,        ///< The defender has no move.
  Drawn,      ///< By a draw rule.
  Repeats,    ///< It has come back to one of its positions.
  Tables,     ///< The endgame tables have the rest.
  MainLine,   ///< It has joined the main line.
  Variation,  ///< It has joined another variation.
  Cut,        ///< The rest is proved, but not shown.
};

/// "won", "drawn", "repeats", "tables", "main-line", "variation" or "cut".
std::string_view to_text(LineEnd end);

/// "running", "solved", "nodes", "time", "memory" or "stopped".
std::string_view to_text(Halt halt);

struct SolutionLine;

struct SolutionMove {
  Move move;

  /// The prover had a choice, and every other move is proved to fail.
  bool is_only = false;

  /// Other defences, each played in place of `move`.
  std::vector<SolutionLine> variations;
};

struct SolutionLine {
  std::vector<SolutionMove> moves;
  LineEnd end = LineEnd::Cut;
};

struct Solution {
  Position position;
  CaptureRule rule = CaptureRule::Free;
  Finding finding;

  /// The first line is the main line, or else the best guess. Any others are from a short search.
  SearchResult search;

  /// The most pieces of the tables that were used. It is 0 under the house rule.
  int table_pieces = 0;

  /// If it was asked for: that of the result, or else of the bound that is known. It is checked.
  std::optional<Proof> proof;

  // The rest is only for a position that is solved.

  /// The winner. In a draw it is the side with fewer pieces, or else the side to move.
  Side prover = Side::Black;

  /// The main line, against the most stubborn defence.
  SolutionLine tree;

  /// The serious defences for which the tree had no room.
  int defences_left_out = 0;

  /// If the prover is to move: its other moves that do as well, and those that may.
  std::vector<Move> second_solutions;
  std::vector<Move> undecided_moves;

  bool is_solved() const { return finding.value().has_value(); }
  Wdl goal() const { return finding.value() == Wdl::Draw ? Wdl::Draw : Wdl::Win; }
};

struct SolutionOptions {
  bool wants_proof = false;
  FindingCallback on_progress;

  /// Gives the solver a state to go on from, by Solver::load().
  std::function<void(Solver&)> restore;

  /// Gets the solver every ten minutes and at the end, for Solver::save().
  std::function<void(const Solver&)> keep;
};

/// The depth, nodes and move time of `limits`. A proof has no depth, so that stands for the nodes
/// of a search so deep.
SolverLimits solver_limits_for(const SearchLimits& limits);

/// Works on the game's current position with the engine's settings, and leaves the engine as it is.
/// What the proof leaves of the limits goes to the variations and the only-moves.
Solution find_solution(const Engine& engine, const Game& game, const SearchLimits& limits,
                       const SolutionOptions& options = {}, const SearchControl& control = {});

}  // namespace kelso::proof

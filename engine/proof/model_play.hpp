#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "engine/proof/inquiry.hpp"

namespace kelso::proof {

/// How many more pieces `side` has, once the jumps that are due have been made.
int lead_after_jumps(const Position& position, Side side, CaptureRule rule);

/// Chooses the moves of a solution. A proof's own moves are often roundabout, so the search
/// proposes those that a player would choose, and the solver has the last word.
class ModelPlay {
 public:
  /// A question about one move gets `question_nodes` at most.
  ModelPlay(Inquiry& inquiry, Engine& adviser, Side prover, Wdl goal, std::uint64_t question_nodes)
      : inquiry_(&inquiry),
        adviser_(&adviser),
        prover_(prover),
        goal_(goal),
        question_nodes_(question_nodes) {}

  bool is_in_tables(const Game& game) const;

  /// A move that keeps the prover's goal, or else the most stubborn defence. Nothing if the proof
  /// cannot be followed.
  std::optional<Move> next_move(const Game& game);

  /// Whether the prover has other moves, and all of them are proved to fail.
  bool is_only_move(const Game& game, Move move);

  /// The defences that give away no more than `chosen` does, the hardest to answer first.
  std::vector<Move> other_defences(const Game& game, Move chosen) const;

 private:
  std::optional<Move> winning_move(const Game& game);
  std::optional<Move> holding_move(const Game& game);
  Move longest_defence(const Game& game);
  std::optional<Move> trickiest_try(const Game& game) const;
  std::optional<Line> advice(const Game& game, const MoveList& moves);
  std::uint64_t effort_after(const Game& game, Move move) const;

  Inquiry* inquiry_;
  Engine* adviser_;
  Side prover_;
  Wdl goal_;
  std::uint64_t question_nodes_;
};

}  // namespace kelso::proof

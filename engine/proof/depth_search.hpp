#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "engine/proof/assessor.hpp"
#include "engine/search/correction_history.hpp"
#include "engine/search/eval_cache.hpp"
#include "engine/search/move_picker.hpp"
#include "engine/search/node_stack.hpp"

namespace kelso::proof {

/// One thread's alpha-beta search for one claim, by null windows as in MTD(f). It is as selective
/// as the engine's, and so finds the prover's hard moves. But a cut gives only an estimate: a
/// position counts as proved only when every defence does, and then it goes into the NodeTable.
///
/// All scores are the prover's, whoever is to move.
class DepthSearch {
 public:
  /// `estimates` is shared by all threads and claims.
  DepthSearch(Assessor& assessor, TranspositionTable& estimates, const Game& game, Claim claim);

  /// Goes on for about so many nodes, or until `must_stop` says so. The next call finds its way
  /// back through the tables.
  Status run(std::uint64_t nodes, const std::function<bool()>& must_stop);

 private:
  // Each of these asks whether the score is at least `bar`, and fails soft.
  Score visit(Node* node, Score bar, Depth depth);
  Score visit_child(Node* child, Score bar, Depth depth);
  Score search_jumps(Node* node, Score bar, Depth depth);
  Score search(Node* node, Score bar, Depth depth, std::optional<Score> static_eval);
  std::optional<Score> try_probcut(Node* node, Score bar, Depth depth, Score static_eval,
                                   const Transposition& known);
  Transposition search_moves(Node* node, MovePicker& picker, MoveIndex tt_move, Score bar,
                             Depth depth);

  Score evaluate(const Node& node);
  Score keep_if_proved(const Node& node, Score score, std::uint64_t nodes_before);

  bool prover_moves(const Node& node) const {
    return node.position.side_to_move() == claim_.prover;
  }
  Score for_mover(const Node& node, Score score) const {
    return prover_moves(node) ? score : -score;
  }
  Place place_of(const Node& node) const;
  Key key_of(const Node& node) const;

  Assessor& assessor_;
  TranspositionTable& estimates_;
  Claim claim_;
  Depth depth_ = 1_ply;
  Score bar_ = kDraw;
  Score stride_;

  const std::function<bool()>* must_stop_ = nullptr;
  std::uint64_t last_node_ = 0;
  bool stopped_ = false;
  bool table_is_full_ = false;

  NodeStack stack_;
  EvalCache eval_cache_;
  CorrectionHistory correction_history_;
  History history_;
};

}  // namespace kelso::proof

#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "engine/eval/evaluator.hpp"
#include "engine/search/correction_history.hpp"
#include "engine/search/disk_budget.hpp"
#include "engine/search/eval_cache.hpp"
#include "engine/search/history.hpp"
#include "engine/search/move_picker.hpp"
#include "engine/search/node_stack.hpp"
#include "engine/search/shared_search.hpp"

namespace kelso {

/// The scores that matter: those above alpha and below beta.
struct Window {
  Score alpha;
  Score beta;

  /// The null window, which asks only whether a score is above `alpha`.
  static Window above(Score alpha) { return {alpha, alpha + 1_cp}; }

  /// The same window from the opponent's side.
  Window operator-() const { return {-beta, -alpha}; }

  bool is_null() const { return beta == alpha + 1_cp; }
  bool is_valid() const { return -kInfinity <= alpha && alpha < beta && beta <= kInfinity; }
};

/// One thread's search below the root: a fail-soft principal variation search (PVS). It keeps its
/// histories from one search to the next.
class alignas(64) TreeSearch {
 public:
  /// The leader is the caller's thread, which is the one to ask the stop callback.
  void start(SharedSearch& shared, bool is_leader);
  void forget();

  /// The score of the root's move number `turn` (from 0) in an iteration, or nothing if the search
  /// must stop. A score outside the window is only a bound.
  std::optional<Score> search_root_move(Move move, int turn, Window window, Depth depth);

  /// The play expected after the last root move, if its score was inside the window.
  std::vector<Move> continuation() const { return {pv_[1].begin(), pv_[1].end()}; }

  /// Until this is called the search cannot be stopped, so that there is always a move to give.
  void allow_stopping() { may_stop_ = true; }

  /// Adds this thread's latest counts to the shared ones.
  void publish_counts();

  std::uint64_t nodes() const { return nodes_; }
  int selective_depth() const { return deepest_ply_; }

 private:
  using TriedMoves = FixedList<MoveIndex, kMaxMoves>;

  // K is the tag of a kernel. A function that is not to be inlined is called through K::call.
  template <class K, NodeType Type>
  Score visit(Node* node, Window window, Depth depth);
  template <class K, NodeType Type>
  Score search_jumps(Node* node, Window window, Depth depth);
  template <class K, NodeType Type>
  Score search(Node* node, Window window, Depth depth, bool may_probcut);
  template <class K>
  std::optional<Score> try_probcut(Node* node, Score beta, Depth depth, const Transposition& known);
  template <class K>
  bool is_singular(Node* node, Depth depth, Transposition known);
  template <class K, NodeType Type>
  Transposition search_moves(Node* node, MovePicker& picker, MoveIndex tt_move, Window window,
                             Depth depth, Depth extension);
  template <class K, NodeType Type>
  Score search_later_move(Node* child, Window window, Depth depth, Depth reduction);

  template <class K>
  Score evaluate(const Node& node);
  template <class K>
  void update_history(const Node& node, MoveIndex best, const TriedMoves& tried, Depth depth);
  template <class K>
  void update_correction_history(const Node& node, const Transposition& found);
  template <class K>
  const SearchTuning& tuning() const;

  std::optional<Wdl> probe(const Position& position);
  void update_pv(int ply, Move move);
  void poll();

  SharedSearch* shared_ = nullptr;
  TranspositionTable* tt_ = nullptr;
  int tablebase_pieces_ = 0;
  CaptureRule rule_ = CaptureRule::Free;

  std::uint64_t nodes_ = 0;
  std::uint64_t next_poll_ = 0;
  bool is_leader_ = false;
  bool may_stop_ = false;
  bool stopped_ = false;
  int deepest_ply_ = 0;
  Depth root_depth_ = 0_ply;
  std::uint64_t published_nodes_ = 0;
  std::uint64_t unpublished_tablebase_hits_ = 0;

  DiskBudget disk_budget_;
  Evaluator evaluator_;
  NodeStack stack_;
  EvalCache eval_cache_;
  CorrectionHistory correction_history_;
  History history_;
  std::array<FixedList<Move, kMaxPly>, kMaxPly + 1> pv_;  // The best line from each ply.
};

}  // namespace kelso

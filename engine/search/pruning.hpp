#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <optional>

#include "engine/board/move_generation.hpp"
#include "engine/search/history.hpp"
#include "engine/search/node_stack.hpp"
#include "engine/search/transposition_table.hpp"
#include "engine/search/tuning.hpp"

// The rules by which the search looks less closely at some lines, and more closely at others. There
// is no null move pruning: passing is no test of a position in checkers, where having to move is so
// often what loses.

namespace kelso {

/// A side with few steps left may run out of them, and then no lead is safe.
inline bool is_cramped(const SearchTuning& tuning, const Position& position) {
  return count_steps(position) <= tuning.cramped_steps;
}

/// Razoring: the position looks too poor for the remaining plies to bring it up to beta.
inline std::optional<Score> try_razoring(const SearchTuning& tuning, const Node& node, Score beta,
                                         Depth depth) {
  const Score margin(tuning.razor_margin + tuning.razor_margin_per_ply * depth.value());
  if (node.static_eval >= beta - margin || depth > Depth(tuning.razor_depth)) return std::nullopt;
  if (is_cramped(tuning, node.position.passed())) return std::nullopt;
  return node.static_eval;
}

/// Reverse futility pruning: it looks too good for the remaining plies to bring it below beta.
inline std::optional<Score> try_reverse_futility(const SearchTuning& tuning, const Node& node,
                                                 Score beta, Depth depth) {
  const Score margin(tuning.futility_margin + tuning.futility_margin_per_ply * depth.value());
  if (node.static_eval < beta + margin || depth > Depth(tuning.futility_depth)) return std::nullopt;
  if (is_threatened(node.position) || is_cramped(tuning, node.position)) return std::nullopt;
  return node.static_eval - margin;
}

/// The depth of ProbCut's shallow search. Along a line that stays far from beta, as a sacrifice
/// does until it pays, one such search nests in another, and no iteration would be deep enough to
/// see its end. So there the line keeps a fixed share of the iteration's depth.
inline Depth probcut_depth(const SearchTuning& tuning, const Node& node, Score beta, Depth depth,
                           Depth root_depth) {
  const Depth shallow = std::max(depth * tuning.probcut_percent / 100, 1_ply);
  if (abs(node.static_eval - beta) < Score(tuning.probcut_floor_gap)) return shallow;
  return std::max(shallow, root_depth * tuning.probcut_floor_percent / 100 - Depth(node.ply));
}

/// Only a TT move that did well at nearly this depth is tested for a singular extension. The limit
/// on the ply ends a chain of them.
inline bool may_be_singular(const SearchTuning& tuning, const Node& node, Depth depth,
                            Depth root_depth, const Transposition& known) {
  return tuning.selective && depth >= Depth(tuning.singular_depth) &&
         (known.bound == Bound::Lower || known.bound == Bound::Exact) &&
         known.depth >= depth - 3_ply && !is_decisive(known.score) &&
         node.ply < 2 * root_depth.value();
}

/// Sixteen times the natural logarithm, in integers so that every compiler builds the same tree.
inline constexpr std::array<int, 128> kLog16 = [] {
  std::array<int, 128> logs{};
  int scaled = 0;
  for (int n = 2; n < 128; ++n) {
    scaled += 2 * 16 * 1024 / (2 * n - 1);
    logs[n] = scaled / 1024;
  }
  return logs;
}();

/// Late move reduction (LMR): how much less deeply to search the step to `child`, which is number
/// `turn` in the order. One that offers a piece or threatens a jump may start a shot, and loses
/// less.
inline Depth late_move_reduction(const SearchTuning& tuning, NodeType type, const Node& child,
                                 Depth depth, int turn, int rating) {
  assert(turn > 0 && turn < kMaxMoves && depth <= kMaxDepth);
  if (!tuning.selective || depth < 2_ply || child.arrived_by.is_jump()) return 0_ply;
  const int spared_threat = is_threatened(child.position) ? tuning.reduction_spared_threat : 0;
  const int spared = must_jump(child.position) ? tuning.reduction_spared_offer : spared_threat;
  const int hundredths = tuning.reduction_base +
                         tuning.reduction_scale * kLog16[depth.value()] * kLog16[turn + 1] / 256 +
                         (type == NodeType::NonPv ? tuning.reduction_off_main_line : 0) - spared -
                         tuning.reduction_per_history * rating / History::kLimit;
  return std::clamp(Depth(hundredths / 100), 0_ply, depth - 1_ply);
}

}  // namespace kelso

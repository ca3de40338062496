#include "engine/search/tree_search.hpp"

#include <algorithm>
#include <cassert>
#include <type_traits>
#include <utility>

#include "engine/board/move_generation.hpp"
#include "engine/search/pruning.hpp"

namespace kelso {
namespace {

// The one copy of the search whose tunables are variables. In the others they are constants.
struct TunerKernel : PortableKernel {};

// A stored score does not know how many quiet plies led to its position, which matters once the
// search or the promised win would run into the limit.
bool is_near_quiet_limit(const Node& node, Depth depth, Score score) {
  if (node.quiet_plies == 0) return false;
  const int reach = std::max(depth.value(), plies_to_end(score).value_or(0) - node.ply);
  return node.quiet_plies + reach >= kQuietPlyLimit;
}

// Mate distance pruning: no line from here can beat a win already found nearer the root.
std::optional<Score> try_mate_distance(const Node& node, Window window) {
  if (window.alpha >= win_in(node.ply + 1)) return win_in(node.ply + 1);
  if (window.beta <= loss_in(node.ply + 2)) return loss_in(node.ply + 2);
  return std::nullopt;
}

}  // namespace

void TreeSearch::start(SharedSearch& shared, bool is_leader) {
  shared_ = &shared;
  tt_ = &shared.tt;
  tablebase_pieces_ = shared.tablebase_pieces;
  rule_ = shared.game.capture_rule();
  evaluator_ = Evaluator(shared.network, shared.kernel);
  disk_budget_ = DiskBudget(DiskBudget::Clock::now());
  stack_.set_game(shared.game);
  nodes_ = published_nodes_ = unpublished_tablebase_hits_ = next_poll_ = 0;
  deepest_ply_ = 0;
  is_leader_ = is_leader;
  may_stop_ = stopped_ = false;
}

void TreeSearch::forget() {
  history_.clear();
  eval_cache_.clear();
  correction_history_.clear();
}

template <class K>
const SearchTuning& TreeSearch::tuning() const {
  if constexpr (std::is_same_v<K, TunerKernel>) return shared_->tuning;
  return kBuiltInTuning;
}

std::optional<Score> TreeSearch::search_root_move(Move move, int turn, Window window, Depth depth) {
  assert(window.is_valid() && depth >= 1_ply && depth <= kMaxDepth);
  assert(legal_moves(stack_.root()->position, rule_).contains(move));
  root_depth_ = depth;
  Node* child = stack_.root()->play(move);
  const auto search_with = [&]<class K>(K /*kernel*/) {
    if (turn == 0) {
      return -K::template call<&TreeSearch::visit<K, NodeType::Pv>>(this, child, -window,
                                                                    depth - 1_ply);
    }
    const Depth reduction = late_move_reduction(tuning<K>(), NodeType::Pv, *child, depth, turn, 0);
    return K::template call<&TreeSearch::search_later_move<K, NodeType::Pv>>(
        this, child, window, depth - 1_ply, reduction);
  };
  const Score score = &shared_->tuning == &kBuiltInTuning
                          ? with_scalar_kernel(shared_->kernel, search_with)
                          : search_with(TunerKernel{});
  assert(stopped_ || abs(score) < kWin);
  return stopped_ ? std::nullopt : std::optional(score);
}

// Enters a position, which is what counts as a node. Most are leaves, and are settled here without
// a call.
template <class K, NodeType Type>
Score TreeSearch::visit(Node* node, Window window, Depth depth) {
  assert(window.is_valid() && (Type == NodeType::Pv || window.is_null()));
  assert(depth >= 0_ply && node->ply > 0 && node->ply <= kMaxPly);
  eval_cache_.prefetch(node->key);
  if (++nodes_ >= next_poll_) [[unlikely]]
    poll();
  if constexpr (Type == NodeType::Pv) {
    pv_[node->ply].clear();
    deepest_ply_ = std::max(deepest_ply_, node->ply);
  }

  // Draws depend on the way here, so they come before the transposition table.
  const Position& position = node->position;
  const bool jumping = must_jump(position);
  if (!can_step(position) && !jumping) [[unlikely]]
    return loss_in(node->ply);
  if (node->is_drawn()) [[unlikely]]
    return kDraw;
  if (position.piece_count() <= tablebase_pieces_ && !jumping) [[unlikely]] {
    if (const std::optional<Wdl> value = probe(position)) {
      ++unpublished_tablebase_hits_;
      return tablebase_score(*value, node->ply);
    }
  }
  if (node->ply == kMaxPly) [[unlikely]]
    return evaluate<K>(*node);
  if (jumping)
    return K::template call<&TreeSearch::search_jumps<K, Type>>(this, node, window, depth);
  if (depth == 0_ply) return evaluate<K>(*node);

  // The wait for the entry is spent on the evaluation.
  tt_->prefetch(node->key);
  if (Type == NodeType::NonPv && tuning<K>().selective) {
    node->static_eval = evaluate<K>(*node);
    if (!is_decisive(window.beta)) {
      if (const auto score = try_razoring(tuning<K>(), *node, window.beta, depth)) return *score;
      if (const auto score = try_reverse_futility(tuning<K>(), *node, window.beta, depth))
        return *score;
    }
  }
  return K::template call<&TreeSearch::search<K, Type>>(this, node, window, depth, true);
}

// Past the horizon this is the quiescence search. It has no stand pat, since jumps are compulsory.
// Before the horizon it plays a forced jump at no cost in depth, and leaves a choice to search().
template <class K, NodeType Type>
Score TreeSearch::search_jumps(Node* node, Window window, Depth depth) {
  const MoveList jumps = legal_jumps(node->position, rule_);
  assert(!jumps.empty());
  const bool is_plain = jumps.size() == 1 && tuning<K>().selective &&
                        (Type != NodeType::NonPv || !try_mate_distance(*node, window));
  if (!is_plain && depth > 0_ply)
    return K::template call<&TreeSearch::search<K, Type>>(this, node, window, depth, false);

  Score best = -kInfinity;
  for (const Move jump : jumps) {
    const Score score = -visit<K, Type>(node->play(jump), -window, depth);
    best = std::max(best, score);
    if (score >= window.beta) break;
    if (Type == NodeType::Pv && score > window.alpha) {
      window.alpha = score;
      update_pv(node->ply, jump);
    }
  }
  return best;
}

template <class K, NodeType Type>
Score TreeSearch::search(Node* node, Window window, Depth depth, bool may_probcut) {
  assert(window.is_valid() && (Type == NodeType::Pv || window.is_null()));
  assert(depth > 0_ply && node->ply < kMaxPly && has_legal_move(node->position));
  if constexpr (Type == NodeType::NonPv) {
    if (const auto score = try_mate_distance(*node, window)) return *score;
  }

  MovePicker picker(node->position, rule_);
  if (picker.size() == 1 && tuning<K>().selective) [[unlikely]] {
    // One-reply extension: a forced move costs no depth, and needs no transposition table entry.
    const Move move = picker.only_move();
    const Score score =
        -K::template call<&TreeSearch::visit<K, Type>>(this, node->play(move), -window, depth);
    if constexpr (Type == NodeType::Pv) update_pv(node->ply, move);
    return score;
  }

  // A PV node takes no cutoff from the transposition table, so its line is whole and has seen the
  // draw rules.
  const bool may_prune = Type == NodeType::NonPv && tuning<K>().selective;
  const Transposition known = tt_->find(node->key, node->ply);
  if (may_prune && known.depth >= depth && known.decides(window.beta) &&
      !is_near_quiet_limit(*node, depth, known.score)) {
    return known.score;
  }
  const bool has_static_eval = may_prune && !picker.has_jumps();
  if (has_static_eval && may_probcut) {
    if (const auto score = try_probcut<K>(node, window.beta, depth, known)) return *score;
  }

  const bool extends = may_be_singular(tuning<K>(), *node, depth, root_depth_, known) &&
                       K::template call<&TreeSearch::is_singular<K>>(this, node, depth, known);

  // The scores of a stopped search mean nothing, and nothing may be learned from them.
  if (stopped_) return kDraw;
  Transposition found =
      search_moves<K, Type>(node, picker, known.best_move, window, depth, extends ? 1_ply : 0_ply);
  if (stopped_) return kDraw;
  assert((found.bound == Bound::Upper) == (found.score <= window.alpha));
  assert((found.bound == Bound::Lower) == (found.score >= window.beta));
  if (has_static_eval) update_correction_history<K>(*node, found);
  const Score score = found.score;
  if (is_near_quiet_limit(*node, depth, kDraw)) found.bound = Bound::None;
  tt_->store(node->key, node->ply, found);
  return score;
}

// ProbCut, in both directions: a shallow search that ends a margin away from beta predicts that a
// deep one would end on the same side.
template <class K>
std::optional<Score> TreeSearch::try_probcut(Node* node, Score beta, Depth depth,
                                             const Transposition& known) {
  const SearchTuning& numbers = tuning<K>();
  if (depth < Depth(numbers.probcut_depth) || is_decisive(beta)) return std::nullopt;
  const bool looks_good = node->static_eval >= beta;
  const Score width(numbers.probcut_margin + numbers.probcut_margin_per_ply * depth.value());
  const Score margin = looks_good ? width : -width * numbers.probcut_low_percent / 100;
  const Score bar = beta + margin;
  if (!looks_good && node->static_eval >= beta + margin / 2) return std::nullopt;
  if (is_cramped(numbers, looks_good ? node->position : node->position.passed()))
    return std::nullopt;

  const auto confirms = [&](Score score) { return (score >= bar) == looks_good; };
  const Depth shallow = probcut_depth(numbers, *node, beta, depth, root_depth_);
  if (shallow + 1_ply >= depth) return std::nullopt;
  if (known.depth >= shallow && known.decides(bar) && !confirms(known.score)) return std::nullopt;
  // To cut the shallow search short in the same way would hide most sacrifices.
  const Score score = K::template call<&TreeSearch::search<K, NodeType::NonPv>>(
      this, node, Window::above(bar - 1_cp), shallow, false);
  if (!confirms(score)) return std::nullopt;
  return is_decisive(score) ? score : score - margin;
}

// Singular extension: the TT move is as good as forced if, at half the depth, every other move
// falls a margin short of its score.
template <class K>
bool TreeSearch::is_singular(Node* node, Depth depth, Transposition known) {
  const SearchTuning& numbers = tuning<K>();
  MovePicker picker(node->position, rule_);
  if (picker.first(known.best_move, history_, node->arrived_by).index != known.best_move)
    return false;
  const Score bar = known.score - Score(numbers.singular_margin +
                                        numbers.singular_margin_percent * depth.value() / 100);
  const Depth half = (depth - 1_ply) / 2;
  for (int turn = 1; turn < picker.size(); ++turn) {
    const MovePicker::Pick pick = picker.next(history_, node->arrived_by);
    Node* child = node->play(pick.move);
    const Depth reduction =
        turn == 1 ? 0_ply
                  : late_move_reduction(numbers, NodeType::NonPv, *child, half, turn, pick.rating);
    if (search_later_move<K, NodeType::NonPv>(child, Window::above(bar - 1_cp), half - 1_ply,
                                              reduction) >= bar) {
      return false;
    }
  }
  return true;
}

template <class K, NodeType Type>
Transposition TreeSearch::search_moves(Node* node, MovePicker& picker, MoveIndex tt_move,
                                       Window window, Depth depth, Depth extension) {
  Transposition best{
      .score = -kInfinity, .depth = depth, .bound = Bound::Upper, .best_move = tt_move};
  TriedMoves tried;
  MovePicker::Pick pick = picker.first(tt_move, history_, node->arrived_by);
  Score score = -visit<K, Type>(node->play(pick.move), -window, depth - 1_ply + extension);
  while (!stopped_) {
    assert(!tried.contains(pick.index) && abs(score) <= win_in(node->ply + 1));
    best.score = std::max(best.score, score);
    if (score > window.alpha) {
      best.best_move = pick.index;
      if constexpr (Type == NodeType::Pv) update_pv(node->ply, pick.move);
      if (Type == NodeType::NonPv || score >= window.beta) {
        best.bound = Bound::Lower;
        if (!picker.has_jumps()) update_history<K>(*node, pick.index, tried, depth);
        break;
      }
      best.bound = Bound::Exact;
      window.alpha = score;
    }
    tried.push_back(pick.index);
    const int turn = tried.size();
    if (turn == picker.size()) break;

    pick = picker.next(history_, node->arrived_by);
    Node* child = node->play(pick.move);
    const Depth reduction =
        late_move_reduction(tuning<K>(), Type, *child, depth, turn, pick.rating);
    score = search_later_move<K, Type>(child, window, depth - 1_ply, reduction);
  }
  return best;
}

// PVS with LMR: a move after the first is expected to be worse. It gets a reduced search with a
// null window to show that, then one at full depth, and only then one with the whole window.
template <class K, NodeType Type>
Score TreeSearch::search_later_move(Node* child, Window window, Depth depth, Depth reduction) {
  assert(reduction >= 0_ply && reduction <= depth);
  const Window null_window = -Window::above(window.alpha);
  Score score = -visit<K, NodeType::NonPv>(child, null_window, depth - reduction);
  if (score > window.alpha && reduction > 0_ply) {
    score =
        -K::template call<&TreeSearch::visit<K, NodeType::NonPv>>(this, child, null_window, depth);
  }
  if (Type == NodeType::Pv && score > window.alpha) {
    score = -K::template call<&TreeSearch::visit<K, Type>>(this, child, -window, depth);
  }
  return score;
}

template <class K>
Score TreeSearch::evaluate(const Node& node) {
  correction_history_.prefetch(node.position);
  const Score raw =
      eval_cache_.find_or(node.key, [&] { return evaluator_.evaluate(node.position); });
  assert(!is_decisive(raw));
  if (!tuning<K>().selective) return raw;
  const Score correction = correction_history_.of(node.position);
  // A lead fades while the kings only shuffle, so the side ahead looks for progress.
  const int share = 1024 - tuning<K>().fade_per_quiet_ply * node.quiet_plies;
  return std::clamp((raw + correction) * share / 1024, -kMaxEstimate, kMaxEstimate);
}

// The step that cut off gets a bonus, and those tried before it get as much of a malus.
template <class K>
void TreeSearch::update_history(const Node& node, MoveIndex best, const TriedMoves& tried,
                                Depth depth) {
  const int bonus =
      std::min(tuning<K>().history_bonus_per_ply * depth.value(), History::kLimit / 4);
  history_.reward(node.position, node.arrived_by, best, bonus);
  for (const MoveIndex step : tried) history_.reward(node.position, node.arrived_by, step, -bonus);
}

// A bound shows an error only if the static evaluation is on its wrong side.
template <class K>
void TreeSearch::update_correction_history(const Node& node, const Transposition& found) {
  constexpr int kMostTrustedDepth = 12;
  const Score error = found.score - node.static_eval;
  const bool shows_error =
      !is_decisive(found.score) && (found.bound == Bound::Lower) == (error > 0_cp);
  const int plies = std::min(found.depth.value(), kMostTrustedDepth);
  // A weight of zero costs less than a branch that cannot be predicted.
  const int weight = tuning<K>().correction_per_ply * plies * static_cast<int>(shows_error);
  correction_history_.learn(node.position, error, weight);
}

// A search with no clock waits for the disk as long as it must, and so is repeatable.
[[gnu::noinline]] std::optional<Wdl> TreeSearch::probe(const Position& position) {
  const int pieces = position.piece_count();
  std::optional<Wdl> value;
  if (pieces <= DiskBudget::kPiecesInMemory || !shared_->limits.is_timed()) {
    value = shared_->tablebase.probe(position);
  } else if (!is_threatened(position)) {
    const DiskBudget::Clock::time_point before = DiskBudget::Clock::now();
    const std::optional<Fetch> fetch = disk_budget_.allowance(before);
    if (!fetch) return std::nullopt;
    value = shared_->tablebase.probe(position, *fetch);
    if (disk_budget_.charge(DiskBudget::Clock::now() - before)) next_poll_ = nodes_;
  }
  return pieces == shared_->pieces_to_convert && value != Wdl::Draw ? std::nullopt : value;
}

// Makes the best line at `ply` be `move` and then the best line of the position after it.
void TreeSearch::update_pv(int ply, Move move) {
  pv_[ply].clear();
  pv_[ply].push_back(move);
  for (const Move next : pv_[ply + 1]) pv_[ply].push_back(next);
}

void TreeSearch::publish_counts() {
  shared_->nodes += nodes_ - published_nodes_;
  published_nodes_ = nodes_;
  shared_->tablebase_hits += std::exchange(unpublished_tablebase_hits_, 0);
}

[[gnu::noinline]] void TreeSearch::poll() {
  constexpr std::uint64_t kNodesBetweenPolls = 1024;  // About a tenth of a millisecond.
  publish_counts();
  if (is_leader_) shared_->control.poll();
  stopped_ = stopped_ || (may_stop_ && shared_->must_stop());
  const std::uint64_t limit = shared_->limits.nodes.value_or(UINT64_MAX);
  // The first nodes can be far slower, while the system is still giving the hash its pages.
  const std::uint64_t interval = std::min(kNodesBetweenPolls, 1 + nodes_ / 64);
  next_poll_ = nodes_ + std::min(interval, limit - std::min(limit, nodes_));
}

}  // namespace kelso

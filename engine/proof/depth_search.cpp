#include "engine/proof/depth_search.hpp"

#include <algorithm>

#include "engine/search/pruning.hpp"

namespace kelso::proof {
namespace {

// The bar often stands far from the evaluation, so the margins are wider than in a game.
constexpr SearchTuning kProofTuning{.futility_margin = 50,
                                    .futility_margin_per_ply = 20,
                                    .razor_margin = 80,
                                    .cramped_steps = 2,
                                    .probcut_percent = 55};

constexpr Score kFirstStride = 8_cp;

// A proof scores more than any estimate, less its Standing::plies.
constexpr Score kProved = kTablebaseWin;

Score score_of_proof(int plies) {
  return kProved - Score(plies);
}

Standing proof_of_score(Score score) {
  return Standing::proved((kProved - score).value());
}

bool is_proved(Score score) {
  return score > kMaxEstimate;
}

}  // namespace

DepthSearch::DepthSearch(Assessor& assessor, TranspositionTable& estimates, const Game& game,
                         Claim claim)
    : assessor_(assessor), estimates_(estimates), claim_(claim), stride_(kFirstStride) {
  stack_.set_game(game);
}

// The bar rises until it is missed, and then the search goes deeper. So the effort goes to the
// most stubborn defences, and the easy ones are finished as the bar passes them.
Status DepthSearch::run(std::uint64_t nodes, const std::function<bool()>& must_stop) {
  must_stop_ = &must_stop;
  last_node_ = assessor_.nodes() + nodes;
  stopped_ = false;
  while (assessor_.count_node() < last_node_) {
    const Score score = search(stack_.root(), bar_, depth_, std::nullopt);
    if (is_proved(score)) return Status::Proved;
    if (stopped_) break;
    if (score >= bar_) {
      bar_ = std::min(score + stride_, kMaxEstimate);
      stride_ = std::min(stride_ * 2, kMaxEstimate);
    } else {
      bar_ = score;
      stride_ = kFirstStride;
      depth_ = std::min(depth_ + 1_ply, kMaxDepth);
    }
  }
  return table_is_full_ ? Status::OutOfMemory : Status::Open;
}

Place DepthSearch::place_of(const Node& node) const {
  const Place& root = assessor_.terms().root();
  return {node.position, node.quiet_plies,
          root.near_repetition && node.quiet_plies == root.quiet_plies + node.ply};
}

Key DepthSearch::key_of(const Node& node) const {
  const std::uint64_t claim = 2 * static_cast<int>(claim_.goal) + static_cast<int>(claim_.prover);
  return Key{static_cast<std::uint64_t>(node.key) ^ claim * 0x9E3779B97F4A7C15};
}

Score DepthSearch::visit(Node* node, Score bar, Depth depth) {
  constexpr std::uint64_t kNodesBetweenPolls = 1024;
  // To a holder, a repetition is nearly a proof, and a lost ending is worse than a poor one.
  const Score repeated = claim_.is_win() ? kDraw : 300_cp;
  const Score refuted = claim_.is_win() ? kDraw : -500_cp;

  const std::uint64_t nodes = assessor_.count_node();
  if (nodes >= last_node_ || (nodes % kNodesBetweenPolls == 0 && (*must_stop_)())) stopped_ = true;
  const Place place = place_of(*node);
  const NodeKey key = NodeKey::of(place, claim_);
  assessor_.table().prefetch(key);
  if (const std::optional<Standing> settled = assessor_.terms().settle(place, claim_))
    return settled->number == 0 ? score_of_proof(settled->plies) : refuted;
  if (node->ply == kMaxPly) return refuted;
  if (must_jump(node->position)) return search_jumps(node, bar, depth);

  // The wait for the entries is spent on the evaluation.
  if (depth > 0_ply) estimates_.prefetch(key_of(*node));
  const Score static_eval = evaluate(*node);
  const std::optional<Standing> known = assessor_.table().find(key);
  if (known && known->proves(claim_, node->quiet_plies)) return score_of_proof(known->plies);
  if (node->is_drawn()) return repeated;
  if (depth == 0_ply) return static_eval;

  node->static_eval = for_mover(*node, static_eval);
  const Score beta = prover_moves(*node) ? bar : 1_cp - bar;
  std::optional<Score> cut = try_razoring(kProofTuning, *node, beta, depth);
  if (!cut) cut = try_reverse_futility(kProofTuning, *node, beta, depth);
  return cut ? for_mover(*node, *cut) : search(node, bar, depth, static_eval);
}

Score DepthSearch::visit_child(Node* child, Score bar, Depth depth) {
  const Score score = visit(child, bar, depth);
  if (!is_proved(score)) return score;
  return score_of_proof(proof_of_score(score).plies_before(claim_, child->quiet_plies > 0));
}

// A proof by jumps needs no entry, since it is quickly found again.
Score DepthSearch::search_jumps(Node* node, Score bar, Depth depth) {
  const MoveList jumps = legal_jumps(node->position, assessor_.terms().rule());
  if (jumps.size() > 1 && depth > 0_ply) return search(node, bar, depth, std::nullopt);
  const bool chooses = prover_moves(*node);
  Score best = chooses ? -kInfinity : kInfinity;
  for (const Move jump : jumps) {
    const Score score = visit_child(node->play(jump), bar, depth);
    best = chooses ? std::max(best, score) : std::min(best, score);
    if ((score >= bar) == chooses) break;
  }
  return best;
}

// Without `static_eval` there is no ProbCut.
Score DepthSearch::search(Node* node, Score bar, Depth depth, std::optional<Score> static_eval) {
  const std::uint64_t nodes_before = assessor_.nodes();
  MovePicker picker(node->position, assessor_.terms().rule());
  if (picker.size() == 1) {
    const Score score = visit_child(node->play(picker.only_move()), bar, depth);
    return keep_if_proved(*node, score, nodes_before);
  }
  const Transposition known = estimates_.find(key_of(*node), 0);
  if (node->ply > 0 && known.depth >= depth && known.decides(bar)) return known.score;
  if (static_eval) {
    if (const auto score = try_probcut(node, bar, depth, *static_eval, known)) return *score;
  }
  if (stopped_) return kDraw;

  const Transposition found = search_moves(node, picker, known.best_move, bar, depth);
  if (stopped_) return kDraw;
  if (is_proved(found.score)) return keep_if_proved(*node, found.score, nodes_before);
  if (static_eval && (found.score >= bar) == (found.score > *static_eval)) {
    constexpr int kMostTrustedDepth = 12;
    correction_history_.learn(
        node->position, for_mover(*node, found.score - *static_eval),
        kProofTuning.correction_per_ply * std::min(depth.value(), kMostTrustedDepth));
  }
  estimates_.store(key_of(*node), 0, found);
  return found.score;
}

// The margin is wider below the bar, where the prover's sacrifices are.
std::optional<Score> DepthSearch::try_probcut(Node* node, Score bar, Depth depth, Score static_eval,
                                              const Transposition& known) {
  if (depth < Depth(kProofTuning.probcut_depth)) return std::nullopt;
  const bool looks_good = static_eval >= bar;
  const Score margin = Score(kProofTuning.probcut_margin + depth.value()) * (looks_good ? 2 : -5);
  const bool favours_mover = looks_good == prover_moves(*node);
  if (!favours_mover && abs(static_eval - bar) <= abs(margin) / 2) return std::nullopt;
  const Score shifted = std::clamp(bar + margin, -kMaxEstimate, kMaxEstimate);
  const auto confirms = [&](Score score) { return (score >= shifted) == looks_good; };
  const Depth shallow = depth * kProofTuning.probcut_percent / 100;
  if (known.depth >= shallow && known.decides(shifted) && !confirms(known.score))
    return std::nullopt;
  const Score score = search(node, shifted, shallow, std::nullopt);
  if (is_proved(score)) return score;
  return confirms(score) ? std::optional(score - (shifted - bar)) : std::nullopt;
}

Transposition DepthSearch::search_moves(Node* node, MovePicker& picker, MoveIndex tt_move,
                                        Score bar, Depth depth) {
  const bool chooses = prover_moves(*node);
  const auto cuts = [&](Score score) { return (score >= bar) == chooses; };
  Transposition best{
      .score = chooses ? -kInfinity : kInfinity, .depth = depth, .best_move = tt_move};
  FixedList<MoveIndex, kMaxMoves> tried;
  for (int turn = 0; turn < picker.size() && !stopped_; ++turn) {
    const MovePicker::Pick pick = turn == 0 ? picker.first(tt_move, history_, node->arrived_by)
                                            : picker.next(history_, node->arrived_by);
    Node* child = node->play(pick.move);
    // The first defence that is still open gets the full depth. The prover needs only one move, so
    // its later ones are reduced most.
    Depth reduction = 0_ply;
    if (turn > 0 && !is_proved(best.score)) {
      const NodeType type = node->ply == 0 ? NodeType::Pv : NodeType::NonPv;
      const Depth usual =
          late_move_reduction(kProofTuning, type, *child, depth - 1_ply, turn, pick.rating);
      reduction = std::min(chooses ? usual * 2 : usual * 4 / 3, std::max(depth - 2_ply, 0_ply));
    }
    Score score = visit_child(child, bar, depth - 1_ply - reduction);
    if (reduction > 0_ply && cuts(score) && !is_proved(score))
      score = visit_child(child, bar, depth - 1_ply);
    best.score = chooses ? std::max(best.score, score) : std::min(best.score, score);
    if (!cuts(score)) {
      tried.push_back(pick.index);
      continue;
    }
    best.best_move = pick.index;
    if (picker.has_jumps() || stopped_) break;
    const int bonus =
        std::min(kProofTuning.history_bonus_per_ply * depth.value(), History::kLimit / 4);
    history_.reward(node->position, node->arrived_by, pick.index, bonus);
    for (const MoveIndex step : tried)
      history_.reward(node->position, node->arrived_by, step, -bonus);
    break;
  }
  best.bound = best.score >= bar ? Bound::Lower : Bound::Upper;
  return best;
}

// Once a lead is enough to win, a smaller proof is worth more than a greater lead.
Score DepthSearch::evaluate(const Node& node) {
  constexpr Score kEnough = 100_cp;
  constexpr Score kOutOfReach = -50_cp;
  constexpr float kNoHope = 60;
  constexpr float kPerBit = 7;
  const Score raw = eval_cache_.find_or(node.key, [&] {
    Estimator& estimator = assessor_.estimator();
    const Score evaluation = estimator.evaluate(node.position);
    const Score lead = for_mover(node, evaluation);
    if (lead <= kOutOfReach) return lead;
    const float number =
        estimator.estimate(node.position, claim_, assessor_.terms().tablebase_pieces(), evaluation);
    return std::min(lead, (lead + kEnough) / 2) +
           Score(static_cast<int>(kPerBit * std::max(kNoHope - number, 0.F)));
  });
  Score score = raw + for_mover(node, correction_history_.of(node.position));
  if (score > kDraw)
    score = score * (1024 - kProofTuning.fade_per_quiet_ply * node.quiet_plies) / 1024;
  return std::clamp(score, -kMaxEstimate, kMaxEstimate);
}

Score DepthSearch::keep_if_proved(const Node& node, Score score, std::uint64_t nodes_before) {
  if (!is_proved(score) || (node.ply > 0 && must_jump(node.position))) return score;
  Standing standing = proof_of_score(score);
  standing.work = Standing::work_of(assessor_.nodes() - nodes_before);
  NodeTable& table = assessor_.table();
  if (table.proofs() < table.capacity() &&
      table.store(NodeKey::of(place_of(node), claim_), standing))
    return score;
  table_is_full_ = stopped_ = true;
  return kDraw;
}

}  // namespace kelso::proof

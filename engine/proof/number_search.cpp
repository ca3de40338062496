// A draw by endless play is a greatest fixed point. A line that comes back to a position on the
// stack is assumed to hold, and what rests on that stays on the stack. When the earliest position
// that was assumed holds too, they are a closed set, and are all proved. If it does not, none is.

#include "engine/proof/number_search.hpp"

#include <algorithm>

#include "engine/proof/effort/numbers.hpp"

namespace kelso::proof {

NumberSearch::NumberSearch(Assessor& assessor, Claim claim, Holding holding, std::size_t max_bytes,
                           std::uint64_t seed)
    : assessor_(assessor), claim_(claim), holding_(holding), max_bytes_(max_bytes), seed_(seed) {}

Status NumberSearch::run(std::uint64_t nodes) {
  constexpr float kRootMargin = 4;
  for (const std::uint64_t last = nodes_ + nodes; nodes_ < last; ++nodes_) {
    if (frames_.empty()) {
      const Standing root = assessor_.assess_root(claim_);
      if (root.number == 0) return Status::Proved;
      enter(assessor_.terms().root(), root.number + kRootMargin, root);
    }
    step();
    const std::size_t bytes =
        frames_.size() * sizeof(Frame) + branches_.size() * sizeof(Branch) + assumptions_.bytes();
    if (table_is_full_ || bytes > max_bytes_) return Status::OutOfMemory;
  }
  return assessor_.assess_root(claim_).number == 0 ? Status::Proved : Status::Open;
}

void NumberSearch::unwind() {
  while (!frames_.empty()) {
    frames_.back().threshold = -1;
    step();
  }
}

void NumberSearch::enter(const Place& place, float threshold, Standing before) {
  const Frame& frame =
      frames_.emplace_back(place, threshold, before, nodes_,
                           static_cast<std::uint32_t>(branches_.size()), 0, assumptions_.size());
  assumptions_.push(NodeKey::of(place, claim_), claim_.is_win() ? threshold : before.number);
  const MoveList moves = legal_moves(place.position, assessor_.terms().rule());
  for (const Move move : moves) assessor_.table().prefetch(NodeKey::of(place.after(move), claim_));
  for (const Move move : moves) {
    Branch& branch = branches_.emplace_back(move);
    assess(frame, branch);
    const bool decides = prover_moves(frame)
                             ? branch.standing.number == 0 && branch.rests_on == kOutright
                             : branch.standing.number >= kHopeless;
    if (decides) break;
  }
}

Place NumberSearch::place_after(const Frame& frame, Move move) const {
  Place place = frame.place.after(move);
  if (!claim_.is_win() && holding_ == Holding::ByCircles) place.quiet_plies = 0;
  return place;
}

void NumberSearch::assess(const Frame& frame, Branch& branch) {
  const Place place = place_after(frame, branch.move);
  const std::uint64_t nodes_before = assessor_.nodes();
  branch.standing = assessor_.assess(place, claim_);
  nodes_ += assessor_.nodes() - nodes_before;
  if (branch.standing.number == 0 || holding_ == Holding::ByCount) return;
  if (branch.standing.is_guess())
    branch.standing.number = habits_.discounted(place.position, branch.standing.number);
  const std::optional<std::uint32_t> assumed = assumptions_.find(NodeKey::of(place, claim_));
  if (!assumed) return;
  if (claim_.is_win()) {
    // Going round is no way to win: this is more than the line may cost.
    branch.standing = {std::min(assumptions_[*assumed].number + 1, kHopeless - 1)};
  } else {
    branch.standing = Standing::proved(0);
    branch.rests_on = *assumed;
  }
}

float NumberSearch::bias(const Frame& frame, const Branch& branch) const {
  if (seed_ == 0) return 0;
  const auto key = static_cast<std::uint64_t>(frame.place.position.after(branch.move).key());
  return static_cast<float>((key ^ seed_) * 0x9FB21C651E98DF25 >> 61);
}

void NumberSearch::step() {
  prover_moves(frames_.back()) ? step_as_prover() : step_as_defender();
}

// The margin over the second best move keeps the search from going to and fro between the two.
void NumberSearch::step_as_prover() {
  const float margin = claim_.is_win() ? 2 : 1;
  const float threshold = frames_.back().threshold;
  const std::span<const Branch> branches = branches_of_top();
  const Branch* best = &branches.front();
  float second = kHopeless;
  for (const Branch& branch : branches.subspan(1)) {
    const float number = branch.standing.number;
    second = std::min(second, std::max(number, best->standing.number));
    if (number < best->standing.number || (number == 0 && branch.rests_on >= best->rests_on))
      best = &branch;
  }
  const float number = best->standing.number;
  if (number == 0) return leave_proved({best, 1});
  if (number > threshold || number >= kHopeless) return leave_unproved(number);
  descend(*best, std::min(threshold, second + margin));
}

// The hardest defence comes first: if it cannot be answered, the work on the others would be lost.
void NumberSearch::step_as_defender() {
  const Frame& frame = frames_.back();
  const std::span<const Branch> branches = branches_of_top();
  const float number = number_of_defences(
      claim_, branches, [](const Branch& branch) { return branch.standing.number; });
  if (number == 0) return leave_proved(branches);
  if (number > frame.threshold || number >= kHopeless) return leave_unproved(number);
  const Branch& hardest = *std::ranges::max_element(branches, {}, [&](const Branch& branch) {
    return branch.standing.number == 0 ? 0 : branch.standing.number + bias(frame, branch);
  });
  descend(hardest, hardest.standing.number + (frame.threshold - number));
}

void NumberSearch::descend(const Branch& branch, float threshold) {
  Frame& frame = frames_.back();
  frame.chosen = static_cast<std::uint32_t>(&branch - branches_.data());
  // The search of another move may have proved it since.
  Branch fresh{branch.move};
  assess(frame, fresh);
  if (fresh.standing.number == 0 || fresh.standing.number >= kHopeless) {
    branches_[frame.chosen] = fresh;
    return;
  }
  enter(place_after(frame, branch.move), threshold, fresh.standing);
}

std::uint8_t NumberSearch::work_of_top() const {
  const Frame& frame = frames_.back();
  const std::uint64_t earlier = std::uint64_t{1} << frame.before.work >> 1;
  return Standing::work_of(earlier + nodes_ - frame.nodes_before);
}

void NumberSearch::leave_proved(std::span<const Branch> needed) {
  const Frame& frame = frames_.back();
  int plies = 0;
  std::uint32_t rests_on = kOutright;
  for (const Branch& branch : needed) {
    const bool quiet = frame.place.position.is_reversible(branch.move);
    plies = std::max(plies, branch.standing.plies_before(claim_, quiet));
    rests_on = std::min(rests_on, branch.rests_on);
  }
  habits_.reinforce(frame.place.position);
  Standing standing = Standing::proved(plies);
  standing.work = work_of_top();
  if (rests_on < frame.assumption) return leave(standing, rests_on);

  // A closed set goes in whole or not at all.
  NodeTable& table = assessor_.table();
  const std::uint32_t members = assumptions_.size() - frame.assumption;
  std::unique_lock turn(table.set_mutex(), std::defer_lock);
  if (members > 1) turn.lock();
  if (table.proofs() + members > table.capacity()) {
    table_is_full_ = true;
    return leave_unproved(1);
  }
  while (assumptions_.size() > frame.assumption) table.store(assumptions_.pop().key, standing);
  leave(standing, kOutright);
}

void NumberSearch::leave_unproved(float number) {
  const Frame& frame = frames_.back();
  NodeTable& table = assessor_.table();
  while (assumptions_.size() > frame.assumption + 1) {
    const Assumptions::Item item = assumptions_.pop();
    // It held if the rest did, so it is likelier than it first looked.
    table.store(item.key, {std::max(item.number - 2, 1.F), Standing::kUnproved, 4});
  }
  const Standing standing{number, Standing::kUnproved, work_of_top()};
  table.store(assumptions_.pop().key, standing);
  leave(standing, kOutright);
}

void NumberSearch::leave(Standing standing, std::uint32_t rests_on) {
  branches_.resize(frames_.back().first_branch);
  frames_.pop_back();
  if (frames_.empty()) return;
  Branch& branch = branches_[frames_.back().chosen];
  branch.standing = standing;
  branch.rests_on = rests_on;
}

}  // namespace kelso::proof

#include "engine/proof/assessor.hpp"

#include <algorithm>
#include <utility>

#include "engine/proof/effort/numbers.hpp"

namespace kelso::proof {
namespace {

// For a win that the 80-ply rule cuts short. Another way to the position may be quicker, so it must
// not look hopeless for good.
constexpr float kNumberOutOfTime = kGreatestEstimate;

}  // namespace

Terms::Terms(const Game& game, Tablebase tablebase, int tablebase_pieces)
    : root_{game.position(), game.quiet_plies(), false},
      rule_(game.capture_rule()),
      tablebase_(std::move(tablebase)),
      tablebase_pieces_(rule_ == CaptureRule::Free ? tablebase_pieces : 0) {
  if (game.ending()) return;
  const auto recent = game.positions().last(root_.quiet_plies + 1);
  for (auto at = recent.begin(); at != recent.end(); ++at) {
    if (std::count(recent.begin(), at, *at) != 1) continue;
    repeated_.push_back(*at);
    if (at->piece_count() > tablebase_pieces_) continue;
    const Outcome outcome = tablebase_.outcome(*at).value_or(Outcome{Wdl::Win, 0});
    if (outcome.value != Wdl::Draw) nearest_repeated_ = std::min(nearest_repeated_, outcome.plies);
  }
  root_.near_repetition = !repeated_.empty();
}

std::optional<Standing> Terms::settle(const Place& place, Claim claim) const {
  const Position& position = place.position;
  if (!has_legal_move(position)) {
    return position.side_to_move() == claim.prover ? Standing{} : Standing::proved(0);
  }
  if (place.near_repetition && std::ranges::count(repeated_, position) > 0) {
    return claim.is_win() ? Standing{} : Standing::proved(0);
  }
  if (place.quiet_plies >= kQuietPlyLimit) {
    return claim.is_win() ? Standing{kNumberOutOfTime} : Standing::proved(kQuietPlyLimit);
  }
  return look_up(place, claim);
}

std::optional<Standing> Terms::look_up(const Place& place, Claim claim) const {
  const Position& position = place.position;
  if (position.piece_count() > tablebase_pieces_) return std::nullopt;
  const std::optional<Wdl> movers = tablebase_.value(position);
  if (!movers) return std::nullopt;
  const Wdl value = position.side_to_move() == claim.prover ? *movers : -*movers;
  // The draw rules turn only wins into draws.
  if (value != (claim.is_win() ? Wdl::Win : Wdl::Loss)) {
    return claim.is_win() ? Standing{} : Standing::proved(0);
  }
  if (place.quiet_plies == 0 && !place.near_repetition) {
    return claim.is_win() ? Standing::proved(kQuietPlyLimit) : Standing{};
  }

  const std::optional<Outcome> outcome = tablebase_.outcome(position);
  if (!outcome) return std::nullopt;
  if (place.quiet_plies + outcome->plies > kQuietPlyLimit) {
    return claim.is_win() ? Standing{kNumberOutOfTime}
                          : Standing::proved(kQuietPlyLimit + 1 - outcome->plies);
  }
  // The DTZ falls with every ply of the table's play, so from near enough it meets no repetition.
  if (place.near_repetition && outcome->plies > nearest_repeated_) return std::nullopt;
  return claim.is_win() ? Standing::proved(outcome->plies) : Standing{};
}

Standing Assessor::assess(const Place& place, Claim claim) {
  ++nodes_;
  const std::optional<Standing> settled = terms_.settle(place, claim);
  return settled ? *settled : recall_or_guess(place, claim);
}

Standing Assessor::assess_root(Claim claim) {
  const std::optional<Standing> settled = terms_.look_up(terms_.root(), claim);
  return settled ? *settled : recall_or_guess(terms_.root(), claim);
}

Standing Assessor::recall_or_guess(const Place& place, Claim claim) {
  const NodeKey key = NodeKey::of(place, claim);
  std::optional<Standing> standing = table_.find(key);
  if (!standing) {
    standing =
        must_jump(place.position) ? follow_jumps(place, claim) : Standing{guess(place, claim)};
    table_.store(key, *standing);
  }
  if (standing->proves(claim, place.quiet_plies)) {
    standing->number = 0;
  } else if (standing->number == 0) {
    // It is proved, but not for this count of quiet plies.
    standing->number = guess(place, claim);
  }
  return *standing;
}

Standing Assessor::follow_jumps(const Place& place, Claim claim) {
  const bool chooses = place.position.side_to_move() == claim.prover;
  FixedList<float, kMaxMoves> numbers;
  float least = kHopeless;
  for (const Move jump : legal_jumps(place.position, terms_.rule())) {
    numbers.push_back(assess(place.after(jump), claim).number);
    least = std::min(least, numbers.back());
    if (numbers.back() == (chooses ? 0 : kHopeless)) break;
  }
  const float number = chooses ? least : number_of_defences(claim, numbers, std::identity());
  return number == 0 ? Standing::proved(claim.is_win() ? 1 : 0) : Standing{number};
}

float Assessor::guess(const Place& place, Claim claim) {
  return estimator_.estimate(place.position, claim, terms_.tablebase_pieces());
}

}  // namespace kelso::proof

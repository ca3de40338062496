#include "engine/proof/strategy_reader.hpp"

#include <algorithm>
#include <tuple>
#include <unordered_set>
#include <vector>

#include "engine/support/error.hpp"

namespace kelso::proof {
namespace {

class StrategyReader {
 public:
  StrategyReader(Assessor& assessor, Claim claim) : assessor_(assessor), claim_(claim) {}

  // The root at the worst count of quiet plies that its proof allows.
  Place root() const { return at_worst(assessor_.terms().root(), assessor_.assess_root(claim_)); }

  Strategy read() {
    Strategy strategy{claim_.prover, claim_.goal, {}};
    const Terms& terms = assessor_.terms();
    if (terms.look_up(terms.root(), claim_)) return strategy;
    std::vector<Place> waiting{root()};
    seen_.insert(terms.root().position);
    const auto follow = [&](const Place& place) {
      const std::optional<Standing> standing = proof_of(place);
      if (!standing) throw lost_proof();
      if (terms.settle(place, claim_) || !seen_.insert(place.position).second) return;
      waiting.push_back(at_worst(place, *standing));
    };
    while (!waiting.empty()) {
      const Place place = waiting.back();
      waiting.pop_back();
      if (place.position.side_to_move() == claim_.prover) {
        const std::optional<Move> move = choose(place);
        if (!move) throw lost_proof();
        strategy.moves.emplace(place.position, *move);
        follow(place.after(*move));
      } else {
        for (const Move move : legal_moves(place.position, terms.rule())) follow(place.after(move));
      }
    }
    return strategy;
  }

  // Of the moves that are proved, the one that seems to add least to the strategy.
  std::optional<Move> choose(const Place& place) {
    std::optional<Move> best;
    std::tuple<int, int> least;
    for (const Move move : legal_moves(place.position, assessor_.terms().rule())) {
      const Place next = place.after(move);
      const std::optional<Standing> standing = proof_of(next);
      if (!standing) continue;
      const std::tuple<int, int> cost(seen_.contains(next.position) ? 0 : standing->work,
                                      standing->plies_before(claim_, next.quiet_plies > 0));
      if (best && cost >= least) continue;
      best = move;
      least = cost;
    }
    return best;
  }

 private:
  static Error lost_proof() {
    return {ErrorKind::Damaged,
            "part of the proof is missing: a table or a saved state has changed"};
  }

  // A move that is right at this count is right at any that the proof allows, so one move for each
  // position is enough. For a win it also makes the plies fall, so that play cannot go round.
  Place at_worst(Place place, Standing standing) const {
    place.quiet_plies = claim_.is_win() ? kQuietPlyLimit - standing.plies : standing.plies;
    return place;
  }

  std::optional<Standing> proof_of(const Place& place) {
    const Standing standing = assessor_.assess(place, claim_);
    if (standing.number == 0) return standing;
    // A proof by jumps alone does not last, and another thread may have put an older number there.
    const MoveList jumps = legal_jumps(place.position, assessor_.terms().rule());
    if (jumps.empty() || assessor_.terms().settle(place, claim_)) return std::nullopt;
    const auto is_proved = [&](Move jump) { return proof_of(place.after(jump)).has_value(); };
    const bool proved = place.position.side_to_move() == claim_.prover
                            ? std::ranges::any_of(jumps, is_proved)
                            : std::ranges::all_of(jumps, is_proved);
    return proved ? std::optional(Standing::proved(claim_.is_win() ? 1 : 0)) : std::nullopt;
  }

  Assessor& assessor_;
  Claim claim_;
  std::unordered_set<Position, PositionHash> seen_;
};

}  // namespace

Strategy read_strategy(Assessor& assessor, Claim claim) {
  return StrategyReader(assessor, claim).read();
}

std::optional<Move> read_first_move(Assessor& assessor, Claim claim) {
  StrategyReader reader(assessor, claim);
  return reader.choose(reader.root());
}

}  // namespace kelso::proof

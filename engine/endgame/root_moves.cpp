// The tablebase knows nothing of a game's history. This file brings in the two draw rules.

#include <algorithm>
#include <map>
#include <utility>

#include "engine/endgame/tablebase.hpp"

namespace kelso {
namespace {

constexpr Outcome kDrawnOutcome{Wdl::Draw, 0};

// A spoiled win ranks as one that is slower than any other.
constexpr int kSpoiledPlies = 2 * kQuietPlyLimit;

// A position that has occurred twice is a draw, so a win has to go round it. Best play never
// visits a position twice by itself, so nothing else in the history matters.
class HistoryJudge {
 public:
  HistoryJudge(const Tablebase& tablebase, const Game& game)
      : tablebase_(tablebase), plies_left_(std::max(0, kQuietPlyLimit - game.quiet_plies() - 1)) {
    const auto recent = game.positions().last(game.quiet_plies() + 1);
    for (const Position& position : recent) {
      if (std::ranges::count(recent, position) < 2) continue;
      repeated_.push_back(position);
      const Outcome outcome = tablebase.outcome(position).value_or(kDrawnOutcome);
      if (outcome.value != Wdl::Draw) nearest_ = std::min(nearest_, outcome.plies);
    }
  }

  /// The true outcome of a position one king's step from the root, given the tablebase's outcome.
  Outcome judge(const Position& position, Outcome outcome) {
    if (outcome.value == Wdl::Draw) return outcome;
    effort_left_ = kEffortPerMove;
    for (; outcome.plies <= plies_left_; ++outcome.plies) {
      if (decided_within(position, outcome.value, outcome.plies)) return outcome;
    }
    return kDrawnOutcome;
  }

 private:
  // Past this many positions the tablebase is taken at its word, to answer in good time. The
  // question comes up again at the next move, with less left to look through.
  static constexpr int kEffortPerMove = 1500;

  struct Known {
    Outcome stored;
    int fewest;  // Bounds on the true number of plies.
    int most = kQuietPlyLimit + 1;
  };

  Known& known(const Position& position) {
    const auto [entry, is_new] = known_.try_emplace(position.key());
    if (is_new) {
      --effort_left_;
      const Outcome outcome = std::ranges::count(repeated_, position) > 0
                                  ? kDrawnOutcome
                                  : tablebase_.outcome(position).value_or(kDrawnOutcome);
      entry->second = {outcome, outcome.plies};
      // The plies fall with every move of best play, so from here it meets no repeated position.
      if (outcome.plies <= nearest_) entry->second.most = outcome.plies;
    }
    return entry->second;
  }

  bool decided_within(const Position& position, Wdl value, int plies) {
    Known& entry = known(position);
    if (entry.stored.value != value || plies < entry.fewest) return false;
    if (plies >= entry.most || effort_left_ < 0) return true;
    const auto decides = [&](Move move) {
      const Position next = position.after(move);
      return position.is_reversible(move) ? decided_within(next, -value, plies - 1)
                                          : tablebase_.value(next) == -value;
    };
    const MoveList moves = legal_moves(position);
    const bool decided = value == Wdl::Win ? std::ranges::any_of(moves, decides)
                                           : std::ranges::all_of(moves, decides);
    if (!decided) entry.fewest = std::max(entry.fewest, plies + 1);
    if (decided && effort_left_ >= 0) entry.most = std::min(entry.most, plies);
    return decided;
  }

  const Tablebase& tablebase_;
  int plies_left_;
  std::vector<Position> repeated_;
  int nearest_ = kQuietPlyLimit;
  int effort_left_ = 0;
  std::map<Key, Known> known_;
};

}  // namespace

std::optional<std::vector<RankedMove>> Tablebase::rank_moves(
    const Game& game, const std::function<bool()>& must_stop) const {
  const Position& position = game.position();
  if (game.capture_rule() != CaptureRule::Free || !outcome(position)) return std::nullopt;
  HistoryJudge history(*this, game);
  std::vector<RankedMove> ranked;
  for (const Move move : game.legal_moves()) {
    if (must_stop && must_stop()) return std::nullopt;
    const Position next = position.after(move);
    std::optional<Outcome> reply;
    if (position.is_reversible(move)) {
      reply = outcome(next);
    } else if (const std::optional<Wdl> known = value(next)) {
      reply = Outcome{*known, 0};
    }
    if (!reply) return std::nullopt;
    const Outcome real =
        (position.is_reversible(move) ? history.judge(next, *reply) : *reply).before_move();
    // The tablebase's own verdict breaks ties, for an opponent who may yet go wrong.
    constexpr int kTieBreaks = 4096;
    int tie_break = reply->before_move().rank();
    if (const auto spoiled = reply->value == Wdl::Draw ? spoiled_value(next) : std::nullopt) {
      tie_break = Outcome{-*spoiled, kSpoiledPlies}.rank();
    }
    ranked.push_back({move, real, real.rank() * kTieBreaks + tie_break});
  }
  std::ranges::stable_sort(ranked, std::greater{}, &RankedMove::rank);
  return ranked;
}

}  // namespace kelso

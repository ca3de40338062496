#include "engine/endgame/solver/spoiled.hpp"

#include <algorithm>
#include <unordered_map>
#include <vector>

#include "engine/endgame/format/packer.hpp"
#include "engine/endgame/format/slice_file.hpp"
#include "engine/endgame/tablebase.hpp"
#include "engine/endgame/tablebase_files.hpp"
#include "tests/support/testing.hpp"

namespace kelso::endgame {
namespace {

// Four pieces under a much shorter rule, by a plain search, stand in for six under the real one.
class ShortRule {
 public:
  explicit ShortRule(int limit) : limit_(limit) {}

  /// `plies` are left for the next capture or man move, or the end of the game.
  Wdl value(const Position& position, int plies) {
    const Position seen = position.side_to_move() == Side::Black ? position : position.turned();
    const auto [entry, is_new] = known_.try_emplace(seen.key());
    Known& known = entry->second;
    if (is_new) known.outcome = *without_rule_.outcome(seen);
    if (known.outcome.value == Wdl::Draw) return Wdl::Draw;
    // A rule can only lengthen a win.
    while (!known.is_exact && known.outcome.plies <= plies) {
      known.is_exact = best_of_moves(seen, known.outcome.plies) == known.outcome.value;
      if (!known.is_exact) ++known.outcome.plies;
    }
    return known.outcome.plies <= plies ? known.outcome.value : Wdl::Draw;
  }

 private:
  struct Known {
    Outcome outcome;
    bool is_exact;
  };

  Wdl best_of_moves(const Position& position, int plies) {
    Wdl best = Wdl::Loss;
    for (const Move move : legal_moves(position)) {
      const int left = position.is_reversible(move) ? plies - 1 : limit_;
      if (best != Wdl::Win) best = std::max(best, -value(position.after(move), left));
    }
    return best;
  }

  int limit_;
  Tablebase without_rule_;
  std::unordered_map<Key, Known> known_;
};

constexpr int kShortLimit = 16;

// Returns how many of the sample are spoiled.
int check_sample(const StoredMatchup& part, const RawWdlSet& raw, ShortRule& rule) {
  const Tablebase without_rule;
  int found = 0;
  for (Index at = 0; at < part.index.size(); at += part.index.size() / 150 | 1) {
    const std::optional<Position> position = part.index.position(at);
    if (!position) continue;
    const Wdl value = *without_rule.value(*position);
    const Wdl ruled = rule.value(*position, kShortLimit);
    const Wdl spoiled = part.spoiled ? static_cast<Wdl>(part.spoiled->at(at).value()) : Wdl::Draw;
    if (raw.value(*position) != ruled || spoiled != (value == ruled ? Wdl::Draw : value))
      FAIL(to_fen(*position));
    found += value != ruled ? 1 : 0;
  }
  return found;
}

}  // namespace

TEST_CASE("the solver finds exactly the positions that a rule spoils") {
  ShortRule rule(kShortLimit);
  const TablebaseFiles built_in("");
  RawWdlSet raw;
  std::deque<std::vector<SolvedMatchup>> kept;
  std::map<int, int> found;
  for (const Slice& slice : with_dependencies({*Slice::named("1k1m-1k1m")})) {
    const auto& solved =
        kept.emplace_back(solve(slice, raw, {.quiet_ply_limit = kShortLimit}, [](double) {}));
    const std::string bytes = pack_file(FileKind::Wdl, solved);
    const SliceFile file(FileKind::Wdl, slice, bytes);
    for (std::size_t side = 0; side < solved.size(); ++side) {
      found[slice.pieces()] += check_sample(file.matchups()[side], raw, rule);
      // With the spoiled ones, they are all that there are without the rule.
      const SolvedMatchup& part = solved[side];
      const Census& whole = built_in.dtz()[part.matchup]->census;
      const auto wins = std::ranges::count(part.spoiled, Wdl::Win, &SpoiledEntry::value);
      CHECK(part.census.wins + wins == whole.wins);
      CHECK(part.census.losses + part.spoiled.size() - wins == whole.losses);
    }
  }
  CHECK(found[3] > 20);
  CHECK(found[4] > 20);
}

}  // namespace kelso::endgame

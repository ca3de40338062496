#include "engine/endgame/solver/spoiled.hpp"

#include <algorithm>
#include <unordered_map>
#include <vector>

#include "engine/endgame/format/packer.hpp"
#include "engine/endgame/format/slice_file.hpp"
#include "engine/endgame/tablebase.hpp"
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

}  // namespace

TEST_CASE("the solver finds exactly the positions that a rule spoils") {
  constexpr int kLimit = 16;
  ShortRule rule(kLimit);
  const Tablebase without_rule;
  RawWdlSet raw;
  std::deque<std::vector<SolvedMatchup>> kept;
  std::map<int, int> found;
  for (const Slice& slice : with_dependencies({*Slice::named("1k1m-1k1m")})) {
    for (const SolvedMatchup& part :
         kept.emplace_back(solve(slice, raw, {.quiet_ply_limit = kLimit}, [](double) {}))) {
      const std::string bytes = pack_file(FileKind::Wdl, kept.back());
      const SliceFile file(FileKind::Wdl, slice, bytes);
      const auto& stored = file.matchups()[&part - kept.back().data()].spoiled;
      const MatchupIndex index(part.matchup);
      for (Index at = 0; at < index.size(); at += index.size() / 150 | 1) {
        const std::optional<Position> position = index.position(at);
        if (!position) continue;
        const Wdl value = *without_rule.value(*position);
        const Wdl ruled = rule.value(*position, kLimit);
        const Wdl spoiled = stored ? static_cast<Wdl>(stored->at(at).value()) : Wdl::Draw;
        if (raw.value(*position) != ruled || spoiled != (value == ruled ? Wdl::Draw : value))
          FAIL(to_fen(*position));
        found[slice.pieces()] += value != ruled ? 1 : 0;
      }
      // Together they are all the wins that there are without the rule.
      if (slice.pieces() == 4) continue;
      std::uint64_t wins = 0;
      index.for_each_position([&](Index, const Position& position) {
        wins += without_rule.probe(position) == Wdl::Win ? 1 : 0;
      });
      CHECK(part.census.wins + std::ranges::count(part.spoiled, Wdl::Win, &SpoiledEntry::value) ==
            wins);
    }
  }
  CHECK(found[3] > 20);
  CHECK(found[4] > 20);
}

}  // namespace kelso::endgame

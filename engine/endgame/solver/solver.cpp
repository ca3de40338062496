#include "engine/endgame/solver/solver.hpp"

#include <algorithm>

#include "engine/endgame/solver/half_block.hpp"
#include "engine/endgame/solver/jumps.hpp"
#include "engine/endgame/solver/spoiled.hpp"

namespace kelso::endgame {
namespace {

RunLog empty_log(Matchup matchup) {
  const auto [mover, opponent] = matchup;
  return {Index{mover.men_sets()} * opponent.men_sets(),
          Index{mover.king_sets()} * opponent.king_sets()};
}

// The two may be one, for a tile against itself, which is the same game for both sides.
void solve_block(HalfBlock& first, HalfBlock& second, int quiet_ply_limit) {
  const auto in_both = [&](auto work) {
    work(first, second);
    if (&first != &second) work(second, first);
  };
  const auto advance = [&](int ply) {
    in_both([](HalfBlock& half, HalfBlock& other) { half.find(other); });
    const bool has_found = first.has_found() || second.has_found();
    in_both([&](HalfBlock& half, HalfBlock& /*other*/) { half.publish(ply); });
    return has_found;
  };
  in_both([](HalfBlock& half, HalfBlock& other) { half.find_first(other); });
  in_both([](HalfBlock& half, HalfBlock& /*other*/) { half.publish_first(); });
  int ply = 2;
  while (ply <= quiet_ply_limit && advance(ply)) ++ply;
  in_both([](HalfBlock& half, HalfBlock& other) { half.store(other); });
  // What is decided from here on comes too late for the rule.
  while (ply > quiet_ply_limit && advance(ply)) ++ply;
}

void solve_under_rule(std::vector<SolvedMatchup>& solved, const RawWdlSet& raw,
                      const SolveOptions& options, const std::function<void(double)>& on_progress) {
  const SolverSide a(solved.front().matchup.mover);
  const SolverSide b(solved.front().matchup.opponent);
  const bool alike = solved.size() == 1;
  // The jumps' values wait in the raw rows, until a block's results take their place.
  const double jumps_share = alike ? 0.4 : 0.2;
  solve_jumps(a, b, raw, solved.back().raw_bytes.data(),
              [&](double done) { on_progress(jumps_share * done); });
  if (!alike) {
    solve_jumps(b, a, raw, solved.front().raw_bytes.data(),
                [&](double done) { on_progress(jumps_share * (1 + done)); });
  }

  HalfBlock first(raw, solved.front(), options);
  HalfBlock second(raw, solved.back(), options);
  for (std::size_t i = 0; i < a.tiles.size(); ++i) {
    for (std::size_t j = 0; j < (alike ? i + 1 : b.tiles.size()); ++j) {
      const bool alone = alike && i == j;
      first.start(a.tiles[i], b.tiles[j]);
      if (!alone) second.start(b.tiles[j], a.tiles[i]);
      solve_block(first, alone ? first : second, options.quiet_ply_limit);
    }
    on_progress(0.4 + 0.6 * static_cast<double>(i + 1) / static_cast<double>(a.tiles.size()));
  }
}

}  // namespace

SolvedMatchup::SolvedMatchup(Matchup of, const SolveOptions& options)
    : matchup(of),
      raw_bytes(size_in_memory(RawShape(of, RawRows::All).bytes())),
      wdl(empty_log(of)),
      dtz(empty_log(of)),
      all_dtz(options.keeps_all_dtz ? size_in_memory(MatchupIndex(of).size()) : 0) {}

std::uint64_t memory_to_solve(const Slice& slice, const SolveOptions& options) {
  std::uint64_t bytes = 0;
  for (const Matchup matchup : slice.matchups()) {
    const auto [mover, opponent] = matchup;
    const auto tile = [](Material side) {
      return std::max<std::uint64_t>(side.king_sets(), Tile::kWantedSlots) + BitLine::kBits;
    };
    const Index size = MatchupIndex(matchup).size();
    bytes += RawShape(matchup, RawRows::All).bytes() + (options.keeps_all_dtz ? size : 0);
    // A half block has nine bits and a byte for each position, and a list of finds.
    bytes += tile(mover) * tile(opponent) * 5 / 2;
    // The runs. A side with no men has far more long wins.
    bytes += size / (mover.men == 0 ? 2 : 6) + Index{mover.men_sets()} * opponent.men_sets() * 12;
    // The placements, their masks, and the stretches of the jumps.
    bytes += std::uint64_t{StageLayout::slots_of(mover)} * 200;
  }
  return bytes;
}

std::vector<SolvedMatchup> solve(const Slice& slice, RawWdlSet& raw, const SolveOptions& options,
                                 const std::function<void(double)>& on_progress) {
  std::vector<SolvedMatchup> solved;
  std::vector<RawWdl*> views;
  solved.reserve(2);
  for (const Matchup matchup : slice.matchups()) {
    solved.emplace_back(matchup, options);
    views.push_back(&raw.add(matchup, RawRows::All, solved.back().raw_bytes.data()));
  }
  solve_under_rule(solved, raw, options, on_progress);
  find_spoiled(solved, raw);
  for (std::size_t at = 0; at < solved.size(); ++at) views[at]->spoiled = solved[at].spoiled;
  return solved;
}

}  // namespace kelso::endgame

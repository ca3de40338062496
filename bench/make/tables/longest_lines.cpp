#include "bench/make/tables/longest_lines.hpp"

#include <algorithm>

#include "engine/board/move_generation.hpp"
#include "engine/endgame/embedded/layout.hpp"
#include "engine/endgame/format/packer.hpp"
#include "engine/endgame/solver/dte_solver.hpp"
#include "engine/platform/files.hpp"

namespace kelso::endgame {
namespace {

// For each slice of `all`, those that nothing needs after it.
std::map<Slice, std::vector<Slice>> last_uses(const std::vector<Slice>& all) {
  std::map<Slice, Slice> last_user;
  for (const Slice& slice : all) {
    last_user.insert_or_assign(slice, slice);
    for (const Slice& dependency : slice.dependencies())
      last_user.insert_or_assign(dependency, slice);
  }
  std::map<Slice, std::vector<Slice>> uses;
  for (const auto& [used, user] : last_user) uses[user].push_back(used);
  return uses;
}

DteRuns runs_of(Matchup matchup, const std::vector<DteCode>& codes) {
  DteRuns part{.runs = RunLog(1, codes.size())};
  RunLog::Writer writer(part.runs, 0);
  MatchupIndex(matchup).for_each_position([&](Index index, const Position& position) {
    const auto at = static_cast<std::uint32_t>(index);
    const DteCode code = codes[at];
    Census& census = part.census;
    if (code >= kDrawnCode) {
      ++(code == kDrawnCode ? census.draws : census.losses);
      return;
    }
    ++census.wins;
    if (std::cmp_greater(*plies_of(code), census.longest_win)) {
      census.longest_win = *plies_of(code);
      census.longest_win_index = index;
    }
    if (!must_jump(position)) writer.add(at, at, code);
  });
  writer.finish();
  return part;
}

}  // namespace

std::vector<Slice> without_longest_lines(const BuildFolder& build_folder,
                                         std::vector<Slice> slices) {
  std::erase_if(slices, [&](const Slice& slice) {
    return slice.pieces() <= kEmbeddedPieces || slice.pieces() > kMaxDtePieces ||
           build_folder.has(slice, FileKind::Dte);
  });
  return slices;
}

LongestLinesNeed need_for_longest_lines(const std::vector<Slice>& slices) {
  const std::vector<Slice> all = with_dependencies(slices);
  std::map<Slice, std::vector<Slice>> uses = last_uses(all);
  LongestLinesNeed need{0, 0};
  std::uint64_t held = 0;
  for (const Slice& slice : all) {
    held += slice.size();
    need.memory = std::max(need.memory, held + slice.size() * 3 / 2);
    for (const Slice& used : uses[slice]) held -= used.size();
  }
  for (const Slice& slice : slices) need.disk += slice.size() / 4;
  return need;
}

void build_longest_lines(const BuildFolder& build_folder, const std::vector<Slice>& slices,
                         const PlanProgress& on_progress) {
  const std::vector<Slice> all = with_dependencies(slices);
  std::map<Slice, std::vector<Slice>> uses = last_uses(all);
  double total = 0;
  for (const Slice& slice : all) total += static_cast<double>(slice.size());
  double done = 0;
  DteTables tables;
  for (const Slice& slice : all) {
    const double share = static_cast<double>(slice.size()) / total;
    solve_dte(slice, tables, [&](double part) { on_progress(done + share * part, slice); });
    done += share;
    if (std::ranges::count(slices, slice) > 0) {
      const auto in_hand = build_folder.claim(slice);
      std::vector<DteRuns> parts;
      for (const Matchup matchup : slice.matchups())
        parts.push_back(runs_of(matchup, tables.codes(matchup)));
      write_file(build_folder.path(slice, FileKind::Dte), pack_dte_file(slice, parts));
    }
    for (const Slice& used : uses[slice]) {
      for (const Matchup matchup : used.matchups()) tables.release(matchup);
    }
  }
}

}  // namespace kelso::endgame

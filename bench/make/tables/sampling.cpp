#include "bench/make/tables/sampling.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "engine/endgame/tablebase.hpp"
#include "engine/notation/fen.hpp"
#include "engine/support/random.hpp"

namespace kelso::endgame {
namespace {

// What does not follow from the position's successors, if anything.
std::string_view fault_at(const Tablebase& tablebase, const Position& position) {
  Outcome best{Wdl::Loss, 0};
  std::optional<Wdl> without_rule = Wdl::Loss;
  for (const Move move : legal_moves(position)) {
    const Position next = position.after(move);
    std::optional<Outcome> reply;
    if (position.is_reversible(move)) {
      reply = tablebase.outcome(next);
    } else if (const std::optional<Wdl> value = tablebase.value(next)) {
      reply = Outcome{*value, 0};
    }
    if (!reply) return "a successor";
    const Outcome outcome =
        reply->plies < kQuietPlyLimit ? reply->before_move() : Outcome{Wdl::Draw, 0};
    if (outcome.rank() > best.rank()) best = outcome;
    const std::optional<Wdl> theirs = tablebase.value_without_rule(next);
    without_rule =
        without_rule && theirs ? std::optional(std::max(*without_rule, -*theirs)) : std::nullopt;
  }
  if (tablebase.outcome(position) != best) return "the value or the distance";
  const std::optional<Wdl> own = tablebase.value_without_rule(position);
  return own && without_rule && own != without_rule ? "the value without the 80-ply rule" : "";
}

std::vector<Index> sample_of(const StoredMatchup& part, int count, Random& random) {
  std::vector<Index> sample{part.census.longest_win_index};
  // In a few matchups most indices put two pieces on one square.
  for (int tries = 0; std::ssize(sample) <= count && tries / 100 < count; ++tries) {
    const Index index = random.below(part.index.size());
    if (part.index.position(index)) sample.push_back(index);
  }
  const std::vector<Index> spoiled =
      part.spoiled ? part.spoiled->find_all_but(static_cast<int>(Wdl::Draw)) : std::vector<Index>();
  for (std::size_t at = 0; at < spoiled.size(); at += spoiled.size() / count + 1)
    sample.push_back(spoiled[at]);
  return sample;
}

}  // namespace

AuditResult sample_slices(const std::filesystem::path& folder, const std::vector<Slice>& slices,
                          int count, const PlanProgress& on_progress) {
  const Tablebase tablebase(folder);
  Random random(1);
  AuditResult result;
  for (double done = 0; const Slice& slice : slices) {
    on_progress(done++ / static_cast<double>(slices.size()), slice);
    const MappedSliceFile stored(folder, slice, FileKind::Wdl);
    for (const StoredMatchup& part : stored.file.matchups()) {
      for (const Index index : sample_of(part, count, random)) {
        const std::optional<Position> position = part.index.position(index);
        if (!position) continue;
        ++result.positions;
        const std::string_view fault = fault_at(tablebase, *position);
        if (fault.empty()) continue;
        result.faults.push_back(
            fmt::format("{}: {} of {} is wrong", slice.name(), fault, to_fen(*position)));
        break;
      }
    }
  }
  return result;
}

}  // namespace kelso::endgame

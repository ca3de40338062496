#include "bench/make/tables/audit.hpp"

#include <algorithm>
#include <mutex>

#include <fmt/format.h>

#include "engine/endgame/tablebase.hpp"
#include "engine/endgame/tablebase_files.hpp"
#include "engine/notation/fen.hpp"
#include "engine/platform/files.hpp"
#include "engine/support/error.hpp"

namespace kelso::endgame {
namespace {

std::string outcome_text(Outcome outcome) {
  return fmt::format("{} in {}", to_text(outcome.value), outcome.plies);
}

Outcome proposed(const SolvedMatchup& solved, const RawWdlSet& raw, Index index,
                 const Position& position) {
  const Wdl value = raw.value(position);
  if (value == Wdl::Draw) return {value, 0};
  const int plies = solved.all_dtz[static_cast<std::size_t>(index)];
  return {value, plies == 0 && has_legal_move(position) ? 1 : plies};
}

// The outcome that the moves give. `replies` is the same slice with the other side to move.
Outcome from_successors(const Position& position, const SolvedMatchup& replies,
                        const MatchupIndex& reply_index, const RawWdlSet& raw) {
  constexpr Outcome kQuickestWin{Wdl::Win, 1};
  Outcome best{Wdl::Loss, 0};
  const auto consider = [&](Outcome reply) {
    const Outcome outcome =
        reply.plies < kQuietPlyLimit ? reply.before_move() : Outcome{Wdl::Draw, 0};
    if (outcome.rank() > best.rank()) best = outcome;
  };
  const auto leave = [&](Move move) {
    if (best == kQuickestWin || position.is_reversible(move)) return;
    consider({raw.value(position.after(move)), 0});
  };
  if (must_jump(position)) {
    for_each_jump(position, leave);
    return best;
  }
  for_each_step(position, leave);
  if (best == kQuickestWin) return best;

  Placements reply = Placements::of(position.passed());
  for_each_step(position, [&](Move move) {
    if (!position.is_reversible(move)) return;
    const Position next = position.after(move);
    reply.opponent.kings = ranked(next.kings(Side::Black));
    consider(proposed(replies, raw, reply_index.of(reply), next));
  });
  return best;
}

// What a file must hold for a position, if anything.
std::optional<int> due_in_file(FileKind kind, const Position& position, Outcome outcome) {
  if (must_jump(position)) return std::nullopt;
  if (kind == FileKind::Wdl) {
    return is_threatened(position) ? std::nullopt : std::optional(static_cast<int>(outcome.value));
  }
  if (outcome.value != Wdl::Win) return is_threatened(position) ? std::optional(0) : std::nullopt;
  return outcome.plies > kShallowDtz ? std::optional(outcome.plies) : std::nullopt;
}

void check_matchup(FileKind kind, const StoredMatchup& part, const SolvedMatchup& solved,
                   const RawWdlSet& raw) {
  const auto stored = part.packed.unpack();
  if (!stored) throw Error(ErrorKind::Damaged, std::string(kDamageReport));
  part.index.for_each_position([&](Index index, const Position& position) {
    const std::optional<int> due =
        due_in_file(kind, position, proposed(solved, raw, index, position));
    const int entry = (*stored)[static_cast<std::size_t>(index)];
    if (due && *due != entry) {
      throw Error(ErrorKind::Damaged, fmt::format("it has {} for {}, where the successors give {}",
                                                  entry, to_fen(position), *due));
    }
  });
  // Any of the longest wins may be the one that is named.
  Census census = part.census;
  census.longest_win_index = solved.census.longest_win_index;
  if (census != solved.census) throw Error(ErrorKind::Damaged, "its counts are wrong");
  if (!part.knows_spoiled) return;
  const std::vector<Index> spoiled =
      part.spoiled ? part.spoiled->find_all_but(static_cast<int>(Wdl::Draw)) : std::vector<Index>();
  if (!std::ranges::equal(spoiled, solved.spoiled, {}, {}, &SpoiledEntry::index))
    throw Error(ErrorKind::Damaged, "its spoiled positions are wrong");
}

void check_file(const BuildFolder& build_folder, FileKind kind,
                std::span<const SolvedMatchup> solved, const RawWdlSet& raw) {
  const Slice slice(solved.front().matchup);
  try {
    const MappedSliceFile stored(build_folder.path(), slice, kind);
    for (std::size_t at = 0; at < solved.size(); ++at) {
      check_matchup(kind, stored.file.matchups()[at], solved[at], raw);
    }
  } catch (const Error& error) {
    throw error.at("'" + to_text(build_folder.path(slice, kind)) + "'");
  }
}

// Tries the engine's own way of reading the files on positions from all over the matchup.
void check_probes(const Tablebase& tablebase, const SolvedMatchup& solved, const RawWdlSet& raw) {
  const MatchupIndex index(solved.matchup);
  constexpr Index kPrimeStride = 4099;
  for (Index at = 0; at < index.size(); at += kPrimeStride) {
    const std::optional<Position> position = index.position(at);
    const std::optional<Outcome> probed = position ? tablebase.outcome(*position) : std::nullopt;
    if (probed && *probed != proposed(solved, raw, at, *position)) {
      throw Error(
          ErrorKind::Damaged,
          fmt::format("a probe of {} gives {}, where the successors give {}", to_fen(*position),
                      outcome_text(*probed), outcome_text(proposed(solved, raw, at, *position))));
    }
  }
}

}  // namespace

void check_successors(std::span<const SolvedMatchup> solved, const RawWdlSet& raw) {
  for (const SolvedMatchup& part : solved) {
    const SolvedMatchup& replies = &part == &solved.front() ? solved.back() : solved.front();
    const MatchupIndex reply_index(replies.matchup);
    MatchupIndex(part.matchup).for_each_position([&](Index index, const Position& position) {
      const Outcome claimed = proposed(part, raw, index, position);
      const Outcome found = from_successors(position, replies, reply_index, raw);
      if (found != claimed) {
        throw Error(ErrorKind::Damaged,
                    fmt::format("the solver gives {} for {}, where the successors give {}",
                                outcome_text(claimed), to_fen(position), outcome_text(found)));
      }
    });
  }
}

AuditResult audit_slices(const BuildFolder& build_folder, const Plan& plan,
                         const std::vector<Slice>& slices, int threads,
                         const PlanProgress& on_progress) {
  const Tablebase tablebase(build_folder.path());
  AuditResult result;
  std::mutex guard;
  const auto audit = [&](const std::vector<SolvedMatchup>& solved, const RawWdlSet& raw) {
    const Slice slice(solved.front().matchup);
    for (const WorkFile& file : plan.work_to_write(slice)) build_folder.write(file, solved);
    if (std::ranges::count(slices, slice) == 0) return;
    try {
      check_successors(solved, raw);
      check_file(build_folder, FileKind::Wdl, solved, raw);
      check_file(build_folder, FileKind::Dtz, solved, raw);
      for (const SolvedMatchup& part : solved) check_probes(tablebase, part, raw);
      const std::scoped_lock lock(guard);
      for (const SolvedMatchup& part : solved) result.positions += part.census.positions();
    } catch (const Error& error) {
      const std::scoped_lock lock(guard);
      result.faults.emplace_back(error.what());
    }
  };
  const auto job = [&](const Slice& slice, const std::function<void(double)>& report) {
    const auto in_hand = build_folder.claim(slice);
    constexpr double kSolvingShare = 0.3;
    build_folder.solve(
        slice, kAuditing, [&](double fraction) { report(kSolvingShare * fraction); }, audit);
  };
  plan.run(threads, job, on_progress);
  return result;
}

}  // namespace kelso::endgame

#include "engine/endgame/solver/solver.hpp"

#include <algorithm>
#include <optional>

#include "engine/board/game.hpp"
#include "engine/endgame/solver/half_block.hpp"

namespace kelso::endgame {
namespace {

// An army with all that the blocks need to know of it.
struct Contestant {
  explicit Contestant(Army army) : layout(army), king_sets(army.kings) {
    troops.reserve(layout.stages().size());
    for (const auto& stage : layout.stages()) troops.emplace_back(stage, king_sets);
  }

  ArmyLayout layout;
  KingSets king_sets;
  std::vector<Troop> troops;
};

// Returns whether the ply decided anything.
bool advance_block(int ply, HalfBlock& first, HalfBlock& second) {
  const bool alone = &first == &second;
  const bool first_found = first.find(ply, second);
  const bool second_found = !alone && second.find(ply, first);
  first.publish(ply);
  if (!alone) second.publish(ply);
  return first_found || second_found;
}

void solve_block(const Contestant& a, std::size_t a_stage, const Contestant& b, std::size_t b_stage,
                 const WorkTables& tables, std::vector<SolvedTable>& solved) {
  // A stage against itself is the same game for both sides, so one half is the whole.
  const bool alone = solved.size() == 1 && a_stage == b_stage;
  HalfBlock first(a.troops[a_stage], b.troops[b_stage], tables, solved.front());
  std::optional<HalfBlock> other;
  if (!alone) other.emplace(b.troops[b_stage], a.troops[a_stage], tables, solved.back());
  HalfBlock& second = alone ? first : *other;

  int ply = 1;
  while (ply <= kQuietPlyLimit && advance_block(ply, first, second)) ++ply;
  first.store(a.layout.slots());
  if (!alone) second.store(b.layout.slots());

  // What is decided from here on comes too late for the rule, and is only counted.
  if (ply <= kQuietPlyLimit) return;
  while (advance_block(ply, first, second)) ++ply;
  solved.front().census.spoiled_wins += first.late_wins();
  if (!alone) solved.back().census.spoiled_wins += second.late_wins();
}

}  // namespace

SolvedTable::SolvedTable(Matchup of, Detail wanted)
    : matchup(of),
      detail(wanted),
      work_bytes(WorkTable::bytes_for(of)),
      plies(TableIndex(of).size()),
      wins(words_for(plies.size())),
      losses(wins.size()),
      calm(wins.size()),
      needs_plies(wins.size()) {}

std::uint64_t memory_to_solve(const Slice& slice) {
  std::uint64_t bytes = 0;
  for (const Matchup matchup : slice.matchups()) {
    const ArmyLayout rows(matchup.mover);
    const ArmyLayout columns(matchup.opponent);
    const auto widest = [](const ArmyLayout& layout) {
      return std::ranges::max(layout.stages(), {}, &ArmyLayout::Stage::slots).slots;
    };
    bytes += TableIndex(matchup).size() * 3 / 2 + WorkTable::bytes_for(matchup);
    // A half block has four matrices and a list of finds; then the troops and the kings' steps.
    bytes += widest(rows) * (words_for(widest(columns)) * 80 + 16);
    bytes +=
        rows.slots() * 26 + std::uint64_t{matchup.mover.king_sets()} * matchup.mover.kings * 32;
  }
  return bytes;
}

std::vector<SolvedTable> solve(const Slice& slice, WorkTables& tables, Detail detail,
                               const std::function<void(double)>& on_progress) {
  std::vector<SolvedTable> solved;
  for (const Matchup matchup : slice.matchups()) {
    solved.emplace_back(matchup, detail);
    tables.add(matchup, solved.back().work_bytes.data());
  }
  const Contestant a(solved.front().matchup.mover);
  const Contestant b(solved.front().matchup.opponent);
  const bool alike = solved.size() == 1;
  const auto all = static_cast<double>(a.layout.slots() * b.layout.slots());
  double done = 0;
  for (std::size_t i = 0; i < a.troops.size(); ++i) {
    for (std::size_t j = 0; j < (alike ? i + 1 : b.troops.size()); ++j) {
      solve_block(a, i, b, j, tables, solved);
      done += static_cast<double>(a.troops[i].slots() * b.troops[j].slots()) *
              (alike && i != j ? 2 : 1);
      on_progress(done / all);
    }
  }
  return solved;
}

}  // namespace kelso::endgame

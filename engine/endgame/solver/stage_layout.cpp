#include "engine/endgame/solver/stage_layout.hpp"

#include <algorithm>
#include <array>

namespace kelso::endgame {
namespace {

using SetsByStage = std::array<std::uint64_t, kMaxPieces * kManRows + 1>;

// Counts the sets of `men` within the first `rows`, by the rows that they have to go.
SetsByStage count_men_sets(int men, int rows) {
  std::array<SetsByStage, kMaxPieces + 1> by_size{{{1}}};
  for (int square = 0; square < 4 * rows; ++square) {
    const int to_go = kManRows - square / 4;
    for (int size = men; size > 0; --size) {
      for (int total = to_go; total <= size * kManRows; ++total) {
        by_size[size][total] += by_size[size - 1][total - to_go];
      }
    }
  }
  return by_size[men];
}

}  // namespace

std::size_t StageLayout::slots_of(Material material) {
  const bool is_cut = material.lead_row != kAnyRow;
  const SetsByStage up_to_lead =
      count_men_sets(material.men, is_cut ? material.lead_row + 1 : kManRows);
  const SetsByStage behind =
      is_cut ? count_men_sets(material.men, material.lead_row) : SetsByStage{};
  std::size_t all = 0;
  for (std::size_t stage = 0; stage < up_to_lead.size(); ++stage) {
    const std::uint64_t slots = (up_to_lead[stage] - behind[stage]) * material.king_sets();
    all += static_cast<std::size_t>((slots + 7) / 8 * 8);
  }
  return all;
}

StageLayout::StageLayout(Material material)
    : material_(material),
      first_men_rank_(material.first_men_rank()),
      stages_(material.men * kManRows + 1),
      first_slot_of_men_(material.men_sets()) {
  for (std::uint32_t set = 0; set < material.men_sets(); ++set) {
    const Bitboard men = set_of({first_men_rank_ + set, material.men});
    int rows_to_go = 0;
    for (const Square square : SquaresIn(men)) rows_to_go += kManRows - square.row();
    stages_[rows_to_go].men.push_back(men);
  }
  std::erase_if(stages_, [](const Stage& stage) { return stage.men.empty(); });
  for (Stage& stage : stages_) {
    stage.first_slot = slots_;
    for (const Bitboard men : stage.men) {
      first_slot_of_men_[ranked(men).rank - first_men_rank_] = slots_ + stage.slots;
      stage.slots += material.king_sets();
    }
    slots_ += (stage.slots + 7) / 8 * 8;
  }
}

}  // namespace kelso::endgame

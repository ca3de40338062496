#include "engine/endgame/solver/army_layout.hpp"

namespace kelso::endgame {

ArmyLayout::ArmyLayout(Army army)
    : army_(army),
      first_men_rank_(army.first_men_rank()),
      stages_(army.men * kManRows + 1),
      first_slot_of_men_(army.men_sets()) {
  for (std::uint32_t set = 0; set < army.men_sets(); ++set) {
    const Bitboard men = set_of({first_men_rank_ + set, army.men});
    int rows_to_go = 0;
    for (const Square square : SquaresIn(men)) rows_to_go += kManRows - square.row();
    stages_[rows_to_go].men.push_back(men);
  }
  std::erase_if(stages_, [](const Stage& stage) { return stage.men.empty(); });
  for (Stage& stage : stages_) {
    stage.first_slot = slots_;
    for (const Bitboard men : stage.men) {
      first_slot_of_men_[ranked(men).rank - first_men_rank_] = slots_ + stage.slots;
      stage.slots += army.king_sets();
    }
    slots_ += (stage.slots + 7) / 8 * 8;
  }
}

}  // namespace kelso::endgame

#include "engine/practice/mistakes.hpp"

#include "engine/analysis/judgement.hpp"
#include "engine/notation/move_text.hpp"
#include "engine/play/terms.hpp"

namespace kelso::practice {

std::optional<Side> learner_in(const pdn::Record& record) {
  if (play::has_terms(record)) {
    const std::optional<Side> engine = play::terms_of(record).engine_side;
    return engine ? std::optional(opposite(*engine)) : std::nullopt;
  }
  const auto is_engine = [&](Side side) { return record.player(side).starts_with("Kelso"); };
  if (is_engine(Side::Black) == is_engine(Side::White)) return std::nullopt;
  return is_engine(Side::Black) ? Side::White : Side::Black;
}

std::vector<Exercise> mistakes_in(const pdn::Record& record, const analysis::Review& review,
                                  std::optional<Side> side) {
  if (!side) side = learner_in(record);
  std::vector<Exercise> mistakes;
  for (const analysis::PositionReview& here : review.positions) {
    if (!here.played || (side && here.position.side_to_move() != *side)) continue;
    if (here.played->verdict == analysis::Verdict::Good && here.ply != review.losing_ply) continue;
    mistakes.push_back(
        {.kind = Kind::Mistake,
         .start = here.position,
         .rule = record.rule,
         .goal = here.search.score() >= -analysis::kLostEnough ? Wdl::Win : Wdl::Draw,
         .name =
             pdn::move_number(record.start, here.ply) + ' ' + kelso::to_text(here.played->move()),
         .played = here.played->move()});
  }
  return mistakes;
}

}  // namespace kelso::practice

#include <algorithm>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "engine/analysis/old_notes.hpp"
#include "engine/analysis/review.hpp"
#include "engine/analysis/solution_notes.hpp"
#include "engine/analysis/solution_words.hpp"
#include "engine/analysis/wording.hpp"
#include "engine/notation/move_text.hpp"
#include "engine/support/text.hpp"
#include "engine/support/version.hpp"

namespace kelso::analysis {
namespace {

// CheckerBoard shows only the last comment of a move, so everything joins one comment.
void add_note(std::vector<std::string>& comments, const std::vector<std::string>& sentences) {
  std::string text;
  for (const std::string& comment : comments) text.append(comment).append(kCommentJoint);
  text += kNoteOpening;
  for (const std::string& sentence : sentences) {
    if (!sentence.empty()) text.append(" ").append(sentence);
  }
  comments = {text};
}

// The glyphs $1 to $7 stand for `!`, `?` and their kin.
bool has_mark(const pdn::Ply& ply) {
  return !ply.marks.empty() ||
         std::ranges::any_of(ply.glyphs, [](int glyph) { return glyph >= 1 && glyph <= 7; });
}

void annotate_move(pdn::Ply& ply, const PositionReview& here, const Commentary& commentary) {
  const PlayedMove& played = *here.played;
  remove_old_notes(ply);
  const bool agrees_with_user = !ply.marks.empty() && ply.marks == marks_for(played);
  if (!has_mark(ply)) ply.marks = marks_for(played);

  const std::string remarks = commentary.remarks_on(here);
  std::string better = commentary.better_line_for(here);
  if (const Move best = *here.search.best_move();
      better.empty() && best != played.move() && !played.in_ballot && !played.same_result) {
    better = fmt::format("Best {}.", kelso::to_text(best));
  }
  add_note(ply.comments, {commentary.standing_after(played.line, here) + '.', remarks, better,
                          std::string(agrees_with_user ? kMarkIsNotKelsos : "")});
}

void annotate_position(pdn::Record& record, const Review& review, const Commentary& commentary) {
  const PositionReview& here = review.positions.front();
  pdn::Line& main = record.main;
  if (here.ply > 0) remove_old_notes(main.plies[here.ply - 1]);
  const Line best = here.best();
  const bool has_tree = review.solution && !review.solution->tree.moves.empty();
  std::vector<std::string> sentences{
      commentary.standing_after(best, here) + '.',
      best.moves.empty() || has_tree ? ""
                                     : fmt::format("Best {}.", kelso::to_text(opening_of(best))),
      here.shot ? to_text(*here.shot) : "", commentary.conclusion()};
  if (review.solution) {
    for (const std::string& remark : SolutionWords(*review.solution, record).remarks())
      sentences.push_back(remark);
  }
  if (add_solution(record, review)) sentences.emplace_back(kSolutionFollows);
  add_note(here.ply == 0 ? main.comments : main.plies[here.ply - 1].comments, sentences);
}

void sign(pdn::Record& record) {
  const std::vector<std::string_view> name = split_words(record.tag("Annotator"));
  if (name.empty() || (name.size() == 2 && name[0] == "Kelso" && is_digit(name[1].front())))
    record.set_tag("Annotator", fmt::format("Kelso {}", version()));
}

}  // namespace

pdn::Record annotated(pdn::Record record, const Review& review) {
  sign(record);
  if (review.solution) remove_old_solution(record);
  const Commentary commentary(review, record);
  for (const PositionReview& here : review.positions) {
    if (here.ply == 0) remove_old_notes(record.main.comments);
    if (here.played) {
      annotate_move(record.main.plies[here.ply], here, commentary);
    } else {
      annotate_position(record, review, commentary);
    }
  }
  return record;
}

}  // namespace kelso::analysis

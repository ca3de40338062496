#include "engine/analysis/solution_notes.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "engine/analysis/old_notes.hpp"
#include "engine/analysis/solution_words.hpp"

namespace kelso::analysis {
namespace {

// PDN has no star, so it comes back from a file as this glyph.
constexpr int kOnlyMoveGlyph = 7;

bool has_only_notes(std::vector<std::string> comments) {
  remove_old_notes(comments);
  return comments.empty();
}

bool is_untouched_variation(const pdn::Line& line);

// Each of Kelso's lines has a note after its last move, and nowhere else.
bool has_untouched_moves(const pdn::Line& line) {
  return !line.plies.empty() && std::ranges::all_of(line.plies, [&](const pdn::Ply& ply) {
    return (ply.marks.empty() || ply.marks == "*") &&
           (ply.glyphs.empty() || ply.glyphs == std::vector{kOnlyMoveGlyph}) &&
           ply.comments.empty() != (&ply == &line.plies.back()) && has_only_notes(ply.comments) &&
           std::ranges::all_of(ply.variations, is_untouched_variation);
  });
}

bool is_untouched_variation(const pdn::Line& line) {
  return has_only_notes(line.comments) && line.afterword.empty() && has_untouched_moves(line);
}

}  // namespace

void remove_old_solution(pdn::Record& record) {
  pdn::Line& main = record.main;
  if (announces_solution(main.comments) && has_untouched_moves(main)) main.plies.clear();
  for (pdn::Ply& ply : main.plies) {
    std::erase_if(ply.variations, [](const pdn::Line& line) {
      return announces_solution(line.comments) && is_untouched_variation(line);
    });
  }
}

bool add_solution(pdn::Record& record, const Review& review) {
  if (!review.solution || review.solution->tree.moves.empty()) return false;
  pdn::Line line = SolutionWords(*review.solution, record).as_pdn_line();
  std::vector<pdn::Ply>& plies = record.main.plies;
  if (plies.empty()) {
    plies = std::move(line.plies);
    return true;
  }
  // What follows the last move is no part of the game, so a variation repeats that move.
  const bool is_at_start = review.positions.front().ply == 0;
  if (!is_at_start) line.plies.insert(line.plies.begin(), pdn::Ply{.move = plies.back().move});
  line.comments = {fmt::format("{} {}", kNoteOpening, kSolutionFollows)};
  (is_at_start ? plies.front() : plies.back()).variations.push_back(std::move(line));
  return false;
}

}  // namespace kelso::analysis

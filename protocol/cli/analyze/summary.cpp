#include "protocol/cli/analyze/summary.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "engine/analysis/solution_words.hpp"
#include "engine/analysis/wording.hpp"
#include "engine/games/opening_names.hpp"
#include "engine/notation/diagram.hpp"
#include "engine/notation/fen.hpp"
#include "engine/notation/move_text.hpp"
#include "engine/support/text.hpp"

namespace kelso::analysis {
namespace {

std::string summary_heading(const Job& job) {
  if (job.file.empty()) return "";
  const pdn::Record& record = job.entry.record;
  std::string heading = fmt::format("{}, game {}", job.file, job.entry.number);
  const std::string title = title_of(record);
  if (!title.empty()) heading += ": " + title;
  if (const auto event = record.tag("Event"); !event.empty() && event != title)
    heading.append(", ").append(event);
  if (record.result != pdn::Result::Unknown)
    heading += fmt::format(" ({})", to_text(record.result));
  return printable(heading) + "\n\n";
}

// Each piece gets the initial of the colour by which the text calls its side.
std::string diagram_in_colours(const Position& position, const Commentary& commentary) {
  std::string diagram = to_diagram(position);
  for (char& letter : diagram) {
    if (to_lower(letter) != 'b' && to_lower(letter) != 'w') continue;
    const char initial = commentary.name_of(to_lower(letter) == 'b' ? Side::Black : Side::White)[0];
    letter = letter == to_lower(letter) ? to_lower(initial) : initial;
  }
  return diagram;
}

std::string ranked_lines(const PositionReview& here, const Commentary& commentary) {
  std::string text;
  for (int rank = 0; const Line& line : here.search.lines) {
    const std::span<const Move> shown = opening_of(line);
    text += fmt::format("{:2}. {:<9} {:<21} {}{}\n", ++rank, kelso::to_text(line.moves.front()),
                        commentary.standing_after(line, here), kelso::to_text(shown),
                        shown.size() < line.moves.size() ? " ..." : "");
  }
  return text;
}

std::string solution_summary(const Review& review, const pdn::Record& record,
                             const Commentary& commentary) {
  const PositionReview& here = review.positions.front();
  const SolutionWords words(*review.solution, record);
  std::string text = words.as_in_books();
  if (text.empty() || here.search.lines.size() > 1)
    text = ranked_lines(here, commentary) + (text.empty() ? "" : '\n' + text);
  std::vector<std::string> remarks = words.remarks();
  if (!review.solution->is_solved()) remarks.push_back(words.advice());
  if (!remarks.empty() || !here.shot) text += '\n';
  for (const std::string& remark : remarks) text += remark + '\n';
  return text;
}

std::string position_summary(const Review& review, const pdn::Record& record,
                             const Commentary& commentary) {
  const PositionReview& here = review.positions.front();
  const Side mover = here.position.side_to_move();
  std::string text = diagram_in_colours(here.position, commentary);
  text += fmt::format("FEN: {}\n{} to move", to_fen(here.position), commentary.name_of(mover));
  const SearchResult& search = here.search;
  if (search.lines.empty()) return text + " has no legal move, and has lost.\n";

  text += fmt::format("; {}{} nodes, {:.1f} s\n\n",
                      review.solution ? "" : fmt::format("depth {}, ", search.depth.value()),
                      search.nodes, std::chrono::duration<double>(search.time).count());
  text += review.solution ? solution_summary(review, record, commentary)
                          : ranked_lines(here, commentary);
  if (here.spoiled) {
    text += fmt::format("\nWithout the 80-ply rule, this is a {} for {}.\n",
                        kelso::to_text(*here.spoiled), commentary.name_of(mover));
  }
  if (here.may_be_spoiled) {
    text +=
        "\nIt is a draw under the 80-ply rule. 'kelso db build' would renew the tables, which\n"
        "could then tell its value without the rule.\n";
  }
  return here.shot ? text + '\n' + to_text(*here.shot) + '\n' : text;
}

std::string summary_row(std::string_view number, std::string_view move, std::string_view standing,
                        std::string_view best, std::string_view cost) {
  std::string row =
      fmt::format("{:<6} {:<14} {:<21} {:<12} {}", number, move, standing, best, cost);
  row.erase(row.find_last_not_of(' ') + 1);
  return row + '\n';
}

std::string move_summary(const PositionReview& here, const pdn::Record& record,
                         const Commentary& commentary) {
  const PlayedMove& played = *here.played;
  const Move best = *here.search.best_move();
  std::string text = summary_row(pdn::move_number(record.start, here.ply),
                                 kelso::to_text(played.move()).append(marks_for(played)),
                                 commentary.standing_after(played.line, here),
                                 played.in_ballot ? "(ballot)" : kelso::to_text(best),
                                 played.in_ballot || best == played.move() ? "" : cost_of(here));
  for (const std::string& note : {commentary.remarks_on(here), commentary.better_line_for(here)}) {
    if (!note.empty()) text += fmt::format("{:9}{}\n", "", note);
  }
  return text;
}

std::string mistakes_of(Side side, const Review& review, const Commentary& commentary) {
  const auto moves_judged = [&](Verdict verdict) {
    return std::ranges::count_if(review.positions, [&](const PositionReview& here) {
      return here.position.side_to_move() == side && here.played->verdict == verdict;
    });
  };
  return fmt::format("{}: {}, {}.", commentary.name_of(side),
                     counted(moves_judged(Verdict::Dubious), "dubious move"),
                     counted(moves_judged(Verdict::Blunder), "blunder"));
}

std::string game_summary(const Review& review, const pdn::Record& record,
                         const Commentary& commentary) {
  std::string text = summary_row("", "played", "score", "best", "cost");
  for (const PositionReview& here : review.positions)
    text += move_summary(here, record, commentary);
  return fmt::format("{}\n{} {}\n", text, mistakes_of(Side::Black, review, commentary),
                     mistakes_of(Side::White, review, commentary));
}

}  // namespace

std::string summary_of(const Job& job, const Review& review) {
  const pdn::Record& record = job.entry.record;
  const Commentary commentary(review, record);
  std::string text = summary_heading(job);
  if (const std::string opening = to_text(label_of(record)); !opening.empty()) {
    text += "Opening: " + opening + "\n\n";
  }
  text += review.is_of_game() ? game_summary(review, record, commentary)
                              : position_summary(review, record, commentary);
  if (const std::string conclusion = commentary.conclusion(); !conclusion.empty()) {
    text += conclusion + '\n';
  }
  return job.file.empty() ? text : text + '\n';
}

}  // namespace kelso::analysis

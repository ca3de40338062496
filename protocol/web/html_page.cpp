#include "protocol/web/html_page.hpp"

#include <span>
#include <utility>

#include <fmt/format.h>

#include "engine/analysis/old_notes.hpp"
#include "engine/analysis/solution_notes.hpp"
#include "engine/analysis/solution_words.hpp"
#include "engine/analysis/wording.hpp"
#include "engine/play/terms.hpp"
#include "protocol/json/game_json.hpp"
#include "protocol/json/service/engine_methods.hpp"
#include "protocol/json/service/rules_methods.hpp"
#include "protocol/web/bundles.hpp"

// The JSON is the type Entry of page/entry.ts. The page has no rules, so it is given every board.

namespace kelso::analysis {
namespace {

void add_boards(JsonValue& json, const pdn::Line& line, Position position) {
  for (std::size_t index = 0; index < line.plies.size(); ++index) {
    const pdn::Ply& ply = line.plies[index];
    JsonValue& item = json["moves"][index];
    for (std::size_t side_line = 0; side_line < ply.variations.size(); ++side_line)
      add_boards(item["variations"][side_line], ply.variations[side_line], position);
    position = position.after(ply.move);
    item["squares"] = service::letters_of(position);
  }
}

// All that the user wrote, without the notes of an earlier analysis, and with the solution.
JsonValue users_game(pdn::Record record, const Review& review) {
  if (review.solution) remove_old_solution(record);
  remove_old_notes(record.main.comments);
  for (const PositionReview& here : review.positions) {
    if (here.played) remove_old_notes(record.main.plies[here.ply]);
    if (!here.played && here.ply > 0) remove_old_notes(record.main.plies[here.ply - 1]);
  }
  add_solution(record, review);
  JsonValue game = game_as_json(record);
  game["squares"] = service::letters_of(record.start);
  add_boards(game, record.main, record.start);
  return game;
}

JsonValue line_for_page(const Line& line, std::span<const Move> shown, const PositionReview& here,
                        const Commentary& commentary) {
  JsonValue json = service::line_as_json(line);
  json["standing"] = commentary.standing_after(line, here);
  json["pv"] = moves_as_json(shown);
  json["boards"] = JsonValue::array();
  Position position = here.position;
  for (const Move move : shown) {
    position = position.after(move);
    json["boards"].push_back(service::letters_of(position));
  }
  json["reachesEnd"] = !has_legal_move(position);
  return json;
}

JsonValue move_for_page(const PositionReview& here, const Commentary& commentary) {
  const PlayedMove& played = *here.played;
  const Line best = here.best();
  const bool is_best = best.moves.front() == played.move();
  const auto alternative = is_best ? std::span<const Move>() : opening_of(best);
  return {{"ply", here.ply},
          {"played", line_for_page(played.line, {}, here, commentary)},
          {"best", line_for_page(best, alternative, here, commentary)},
          {"verdict", to_text(played.verdict)},
          {"marks", marks_for(played)},
          {"remarks", commentary.remarks_on(here)}};
}

JsonValue position_for_page(const pdn::Record& record, const Review& review,
                            const Commentary& commentary) {
  const PositionReview& here = review.positions.front();
  JsonValue lines = JsonValue::array();
  for (const Line& line : here.search.lines) {
    const bool is_in_game = lines.empty() && review.solution && review.solution->is_solved();
    lines.push_back(
        line_for_page(line, is_in_game ? std::span<const Move>() : line.moves, here, commentary));
  }
  if (lines.empty()) lines.push_back(line_for_page(here.best(), {}, here, commentary));
  std::string remarks = here.shot ? to_text(*here.shot) : "";
  if (review.solution) {
    for (const std::string& remark : SolutionWords(*review.solution, record).remarks())
      remarks.append(remarks.empty() ? "" : " ") += remark;
  }
  return {{"ply", here.ply}, {"lines", std::move(lines)}, {"remarks", remarks}};
}

JsonValue analysis_for_page(const pdn::Record& record, const Review& review) {
  const Commentary commentary(review, record);
  JsonValue json = {
      {"game", users_game(record, review)},
      {"players", {{"black", record.player(Side::Black)}, {"white", record.player(Side::White)}}},
      {"colours", to_text(play::colours_of(record))},
      {"conclusion", commentary.conclusion()},
      {"losingPly", review.losing_ply ? JsonValue(*review.losing_ply) : JsonValue()},
      {"moves", JsonValue::array()}};
  for (const PositionReview& here : review.positions) {
    if (here.played) {
      json["moves"].push_back(move_for_page(here, commentary));
    } else {
      json["position"] = position_for_page(record, review, commentary);
    }
  }
  return json;
}

}  // namespace

std::string page_opening() {
  const web::PageParts parts = web::page_parts();
  return fmt::format("{}<style>{}</style>\n<script type=\"module\">{}</script>\n", parts.html,
                     parts.style, parts.script);
}

std::string page_entry(const Job& job, const std::optional<Review>& review) {
  // The page may be passed on, so it does not say where the file was.
  JsonValue entry = {{"title", title_of(job.entry.record)}, {"problems", JsonValue::array()}};
  const auto add_problem = [&](const pdn::Problem& problem) {
    entry["problems"].push_back(
        fmt::format("Game {}, line {}: {}", job.entry.number, problem.line, problem.message));
  };
  if (job.entry.error) add_problem(*job.entry.error);
  for (const pdn::Problem& warning : job.entry.warnings) add_problem(warning);
  if (review) entry["analysis"] = analysis_for_page(job.entry.record, *review);

  std::string element = R"(<script type="application/json" class="game">)";
  for (const char c : on_one_line(entry)) {
    // Only a `<` could end the element early, and in JSON it can occur only within a string.
    if (c == '<') {
      element += "\\u003c";
    } else {
      element += c;
    }
  }
  return element + "</script>\n";
}

}  // namespace kelso::analysis

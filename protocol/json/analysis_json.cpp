#include "protocol/json/analysis_json.hpp"

#include "engine/analysis/solution_words.hpp"
#include "engine/analysis/wording.hpp"
#include "engine/notation/fen.hpp"
#include "engine/notation/move_text.hpp"
#include "protocol/json/json_value.hpp"
#include "protocol/json/opening_json.hpp"

namespace kelso::analysis {
namespace {

void add_line(JsonValue& object, const Line& line, const std::string& prefix = "") {
  object[prefix + "score"] = line.score.value();
  if (const auto moves = moves_to_end(line.score)) object[prefix + "mate"] = *moves;
  object[prefix + "certain"] = line.certain;
  if (line.spoiled) object[prefix + "spoiled"] = kelso::to_text(*line.spoiled);
  object[prefix + "pv"] = moves_as_json(line.moves);
}

void add_shot(JsonValue& object, const char* key, const std::optional<Shot>& shot) {
  if (shot)
    object[key] = {
        {"given", shot->given}, {"taken", shot->taken}, {"moves", moves_as_json(shot->moves)}};
}

std::string_view outcome_word(const Line& line) {
  if (!line.certain) return "unknown";
  if (!is_decisive(line.score)) return "draw";
  return line.score > kDraw ? "win" : "loss";
}

void add_search(JsonValue& object, const PositionReview& review) {
  const SearchResult& search = review.search;
  object["fen"] = to_fen(review.position);
  object["best"] = nullptr;
  if (const auto best = search.best_move()) object["best"] = kelso::to_text(*best);
  add_line(object, review.best());
  object["outcome"] = outcome_word(review.best());
  if (review.spoiled) object["spoiled"] = kelso::to_text(*review.spoiled);
  object["depth"] = search.depth.value();
  object["nodes"] = search.nodes;
  add_shot(object, "shot", review.shot);
  object["lines"] = JsonValue::array();
  for (const Line& line : search.lines) {
    JsonValue item = {{"move", kelso::to_text(line.moves.front())}};
    add_line(item, line);
    object["lines"].push_back(std::move(item));
  }
}

void add_played(JsonValue& object, const PlayedMove& played) {
  object["played"] = kelso::to_text(played.move());
  object["loss"] = played.cost.value();
  object["verdict"] = to_text(played.verdict);
  object["proved"] = played.proved;
  object["in_ballot"] = played.in_ballot;
  object["same_result"] = played.same_result;
  add_line(object, played.line, "played_");
  add_shot(object, "played_shot", played.shot);
}

JsonValue tree_as_json(const proof::SolutionLine& line) {
  JsonValue moves = JsonValue::array();
  for (const proof::SolutionMove& step : line.moves) {
    JsonValue item = {{"move", kelso::to_text(step.move)}, {"only", step.is_only}};
    for (const proof::SolutionLine& variation : step.variations)
      item["variations"].push_back(tree_as_json(variation));
    moves.push_back(std::move(item));
  }
  return {{"moves", std::move(moves)}, {"end", proof::to_text(line.end)}};
}

void add_findings(JsonValue& object, const proof::Solution& solution, const pdn::Record& record) {
  object["at_least"] = kelso::to_text(solution.finding.lower);
  object["at_most"] = kelso::to_text(solution.finding.upper);
  object["halt"] = proof::to_text(solution.finding.halt);
  if (const std::optional<Wdl> value = published_value(solution, record)) {
    object["published"] = kelso::to_text(*value);
    object["disproved"] = disproves_result(solution, record);
  }
  if (!solution.is_solved()) return;
  object["second_solutions"] = moves_as_json(solution.second_solutions);
  object["undecided_moves"] = moves_as_json(solution.undecided_moves);
  object["defences_left_out"] = solution.defences_left_out;
  object["solution"] = tree_as_json(solution.tree);
}

}  // namespace

std::string json_lines(const Job& job, const Review& review) {
  std::string lines;
  for (const PositionReview& here : review.positions) {
    JsonValue object;
    if (!job.file.empty()) {
      object["file"] = job.file;
      object["game"] = job.entry.number;
    }
    if (here.played) object["ply"] = here.ply + 1;
    add_opening_label(object, label_of(job.entry.record));
    add_search(object, here);
    if (review.solution) add_findings(object, *review.solution, job.entry.record);
    if (here.played) {
      add_played(object, *here.played);
      object["lost_game"] = review.losing_ply == here.ply;
    }
    lines += on_one_line(object);
  }
  return lines;
}

}  // namespace kelso::analysis

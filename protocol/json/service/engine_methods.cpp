#include "protocol/json/service/engine_methods.hpp"

#include <optional>
#include <string>
#include <utility>

#include "engine/analysis/solution_words.hpp"
#include "engine/analysis/wording.hpp"
#include "engine/endgame/move_values.hpp"
#include "engine/play/draw_offer.hpp"
#include "engine/proof/proof_file.hpp"
#include "protocol/json/game_json.hpp"
#include "protocol/json/service/request.hpp"

namespace kelso::service {
namespace {

JsonValue value_as_json(std::optional<Wdl> value) {
  return value ? JsonValue(to_text(*value)) : JsonValue();
}

JsonValue result_as_json(const SearchResult& found) {
  JsonValue object = line_as_json(found.best_line());
  object.update({{"depth", found.depth.value()},
                 {"nodes", found.nodes},
                 {"time", static_cast<double>(found.time.count()) / 1000},
                 {"fromBook", found.from_book},
                 {"lines", JsonValue::array()}});
  for (const Line& line : found.lines) object["lines"].push_back(line_as_json(line));
  return object;
}

JsonValue finding_as_json(const proof::Finding& found) {
  return {{"atLeast", to_text(found.lower)},
          {"atMost", to_text(found.upper)},
          {"provedPositions", found.proved_positions},
          {"nodes", found.nodes},
          {"time", found.time.count()}};
}

}  // namespace

JsonValue line_as_json(const Line& line) {
  return {{"move", line.moves.empty() ? JsonValue() : JsonValue(to_text(line.moves.front()))},
          {"score", line.score.value()},
          {"mate", or_null(moves_to_end(line.score))},
          {"certain", line.certain},
          {"spoiled", value_as_json(line.spoiled)},
          {"pv", moves_as_json(line.moves)}};
}

JsonValue probe(const Tablebase& tablebase, const JsonValue& request) {
  const Game game = game_asked_about(request);
  if (game.capture_rule() != CaptureRule::Free) return {};
  const std::optional<Wdl> value = tablebase.value(game.position());
  const auto ranking = tablebase.rank_moves(game);
  if (!value || !ranking) return {};
  JsonValue moves = JsonValue::array();
  for (const MoveValue& entry : move_values(tablebase, game, *ranking)) {
    moves.push_back({{"move", to_text(entry.move)},
                     {"value", to_text(entry.outcome.value)},
                     {"distance", entry.outcome.plies},
                     {"pliesToEnd", or_null(entry.plies_to_end)},
                     {"spoiled", value_as_json(entry.spoiled)}});
  }
  return {{"value", to_text(*value)},
          {"spoiled", value_as_json(tablebase.spoiled_value(game.position()))},
          {"moves", std::move(moves)}};
}

JsonValue book_moves(const Book& book, const JsonValue& request) {
  const Game game = game_asked_about(request);
  JsonValue moves = JsonValue::array();
  if (game.capture_rule() != CaptureRule::Free) return moves;
  for (const BookMove& listed : book.moves(game.position())) {
    moves.push_back({{"move", to_text(listed.move)},
                     {"score", listed.value.value()},
                     {"isGood", listed.is_good},
                     {"pv", moves_as_json(listed.line)}});
  }
  return moves;
}

JsonValue search(const JsonService::Host& host, const JsonValue& request) {
  const auto report = [&](const SearchResult& so_far) {
    host.on_progress(on_one_line(result_as_json(so_far)));
  };
  return result_as_json(host.engine().search(game_asked_about(request), limits_asked_for(request),
                                             SearchControl(host.wants_stop), report));
}

JsonValue review(const JsonService::Host& host, const JsonValue& request) {
  const pdn::Record record = game_from_json(field_or<JsonValue>(request, "game"));
  if (record.main.plies.empty()) throw Error("the game has no move to review");
  int percent_told = -1;
  const analysis::Review reviewed =
      analysis::review_record(host.engine(), record, {.limits = limits_asked_for(request)},
                              SearchControl(host.wants_stop), [&](double share) {
                                const auto percent = static_cast<int>(100 * share);
                                if (std::exchange(percent_told, percent) != percent)
                                  host.on_progress(on_one_line(share));
                              });
  JsonValue moves = JsonValue::array();
  for (const analysis::PositionReview& here : reviewed.positions) {
    moves.push_back({{"ply", here.ply},
                     {"move", to_text(here.played->move())},
                     {"verdict", to_text(here.played->verdict)},
                     {"loss", here.played->cost.value()},
                     {"proved", here.played->proved},
                     {"played", line_as_json(here.played->line)},
                     {"best", line_as_json(here.best())}});
  }
  return {{"moves", std::move(moves)},
          {"losingPly", or_null(reviewed.losing_ply)},
          {"stopped", reviewed.stopped},
          {"conclusion", conclusion_of(reviewed, record)},
          {"annotated", game_as_json(annotated(record, reviewed))}};
}

JsonValue solve(const JsonService::Host& host, const JsonValue& request) {
  const auto report = [&](const proof::Finding& so_far) {
    host.on_progress(on_one_line(finding_as_json(so_far)));
  };
  const proof::Solution solution =
      proof::find_solution(host.engine(), game_asked_about(request), limits_asked_for(request),
                           {.wants_proof = field_or<bool>(request, "proof"), .on_progress = report},
                           SearchControl(host.wants_stop));
  const analysis::SolutionWords words(solution);
  JsonValue object = finding_as_json(solution.finding);
  object.update({{"value", value_as_json(solution.finding.value())},
                 {"halt", to_text(solution.finding.halt)},
                 {"best", line_as_json(solution.search.best_line())},
                 {"secondSolutions", moves_as_json(solution.second_solutions)},
                 {"conclusion", words.conclusion()},
                 {"game", game_as_json(words.as_record())},
                 {"proof", solution.proof ? JsonValue(to_text(*solution.proof)) : JsonValue()}});
  return object;
}

JsonValue accepts_draw(const JsonService::Host& host, const JsonValue& request) {
  const auto side = field_or<std::string>(request, "engineSide");
  if (side != "black" && side != "white") throw Error("engineSide must be black or white");
  return play::accepts_draw(host.engine(), game_asked_about(request),
                            side == "black" ? Side::Black : Side::White);
}

}  // namespace kelso::service

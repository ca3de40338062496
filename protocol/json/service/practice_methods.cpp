#include "protocol/json/service/practice_methods.hpp"

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "engine/practice/coach.hpp"
#include "engine/practice/drills.hpp"
#include "engine/practice/finder.hpp"
#include "engine/practice/mistakes.hpp"
#include "engine/practice/progress.hpp"
#include "engine/practice/puzzle_file.hpp"
#include "protocol/json/game_json.hpp"
#include "protocol/json/service/exercise_json.hpp"
#include "protocol/json/service/request.hpp"

namespace kelso::service {
namespace {

JsonValue exercises_as_json(std::span<const practice::Exercise> exercises) {
  JsonValue list = JsonValue::array();
  for (const practice::Exercise& exercise : exercises) list.push_back(exercise_as_json(exercise));
  return list;
}

practice::Progress progress_in(const JsonValue& request) {
  practice::Progress progress;
  progress.merge(field_or<std::string>(request, "progress"), "the progress");
  return progress;
}

practice::Attempt attempt_in(const JsonValue& request) {
  auto place = field_or<JsonValue>(request, "exercise");
  practice::Exercise exercise = exercise_from_json(place);
  place["moves"] = field_or<JsonValue>(request, "moves");
  return {std::move(exercise), game_asked_about(place).moves()};
}

SearchLimits limits_or_nodes(const JsonValue& request, std::uint64_t nodes) {
  SearchLimits limits = limits_asked_for(request);
  if (limits.is_unlimited()) limits.nodes = nodes;
  return limits;
}

JsonValue list_drills(const JsonService::Host& host, const JsonValue& request) {
  const practice::Progress progress = progress_in(request);
  const Tablebase tablebase = host.tablebase();
  JsonValue list = JsonValue::array();
  for (const practice::Exercise& drill : practice::standard_drills()) {
    JsonValue& object = list.emplace_back(exercise_as_json(drill));
    object["caveat"] = caveat_for(drill, tablebase);
    object["solved"] = progress.has_solved(drill);
  }
  return list;
}

JsonValue choose_puzzle(const JsonService::Host& /*host*/, const JsonValue& request) {
  practice::Selection selection;
  if (const auto theme = field_or<std::string>(request, "theme"); !theme.empty())
    selection.theme = practice::parse_theme(theme);
  if (const auto range = field_or<std::string>(request, "difficulty"); !range.empty())
    selection.set_difficulty(range);
  const auto file = field_or<std::string>(request, "puzzles");
  const std::optional<practice::Exercise> puzzle = progress_in(request).next_puzzle(
      file.empty() ? practice::built_in_puzzles()
                   : practice::parse_puzzle_file(file, "the puzzles"),
      selection);
  return puzzle ? exercise_as_json(*puzzle) : JsonValue();
}

JsonValue find_puzzles_in_game(const JsonService::Host& host, const JsonValue& request) {
  const pdn::Record record = game_from_json(field_or<JsonValue>(request, "game"));
  Settings settings = host.engine().settings();
  settings.hash_megabytes = practice::kFinderHashMegabytes;
  practice::PuzzleFinder finder(
      settings, {.nodes = limits_asked_for(request).nodes.value_or(practice::kDefaultCheckNodes)});
  finder.add({&record, 1}, host.wants_stop);
  return exercises_as_json(finder.puzzles());
}

JsonValue find_mistakes_in_game(const JsonService::Host& host, const JsonValue& request) {
  const pdn::Record record = game_from_json(field_or<JsonValue>(request, "game"));
  if (record.main.plies.empty()) throw Error("the game has no move to look at");
  const analysis::Review reviewed = analysis::review_record(
      host.engine(), record, {.limits = limits_or_nodes(request, practice::kMistakeNodes)},
      SearchControl(host.wants_stop));
  return exercises_as_json(practice::mistakes_in(record, reviewed));
}

JsonValue judge_attempt(const JsonService::Host& host, const JsonValue& request) {
  practice::Attempt attempt = attempt_in(request);
  const Move move = parse_move(attempt.game().position(), field_or<std::string>(request, "move"),
                               attempt.game().capture_rule());
  const practice::Feedback feedback =
      attempt.play(host.engine(), move, SearchControl(host.wants_stop));
  return {{"mark", to_text(feedback.mark)},
          {"reply", feedback.reply ? JsonValue(to_text(*feedback.reply)) : JsonValue()},
          {"refutation", moves_as_json(feedback.refutation)},
          {"text", feedback.text}};
}

JsonValue give_hint(const JsonService::Host& host, const JsonValue& request) {
  const SearchControl control(host.wants_stop);
  const practice::Hint hint =
      request.contains("exercise")
          ? attempt_in(request).hint(host.engine(), control)
          : practice::hint_for(host.engine(), game_asked_about(request),
                               limits_or_nodes(request, practice::kCoachNodes),
                               practice::kColoursOfFen, control);
  return {{"move", to_text(hint.move)}, {"reason", hint.reason}};
}

JsonValue add_to_progress(const JsonService::Host& /*host*/, const JsonValue& request) {
  practice::Progress progress = progress_in(request);
  progress.merge(field_or<std::string>(request, "imported"), "the file");
  if (request.contains("exercise"))
    progress.add(exercise_from_json(request["exercise"]), field_or<bool>(request, "solved"));
  return {{"text", progress.text()}, {"summary", progress.summary()}, {"level", progress.level()}};
}

}  // namespace

PracticeMethod practice_method(std::string_view name) {
  if (name == "drills") return list_drills;
  if (name == "nextPuzzle") return choose_puzzle;
  if (name == "findPuzzles") return find_puzzles_in_game;
  if (name == "findMistakes") return find_mistakes_in_game;
  if (name == "attempt") return judge_attempt;
  if (name == "hint") return give_hint;
  return name == "progress" ? add_to_progress : nullptr;
}

}  // namespace kelso::service

#include "protocol/json/service/exercise_json.hpp"

#include <string>
#include <vector>

#include "engine/notation/fen.hpp"
#include "engine/practice/coach.hpp"
#include "engine/support/text.hpp"
#include "protocol/json/game_json.hpp"

namespace kelso {

JsonValue puzzle_as_json(const practice::Exercise& puzzle) {
  JsonValue themes = JsonValue::array();
  for (const practice::Theme theme : puzzle.themes) themes.push_back(to_text(theme));
  return {{"fen", to_fen(puzzle.start)},
          {"best", puzzle.solution.empty() ? JsonValue() : JsonValue(to_text(puzzle.solution[0]))},
          {"pv", moves_as_json(puzzle.solution)},
          {"goal", to_text(puzzle.goal)},
          {"difficulty", puzzle.difficulty},
          {"themes", std::move(themes)}};
}

JsonValue exercise_as_json(const practice::Exercise& exercise) {
  JsonValue object = puzzle_as_json(exercise);
  object["kind"] = to_text(exercise.kind);
  object["maxCapture"] = exercise.rule == CaptureRule::MostPieces;
  object["task"] = task_text(exercise);
  object["name"] = exercise.name;
  object["advice"] = exercise.advice;
  object["played"] = exercise.played ? JsonValue(to_text(*exercise.played)) : JsonValue();
  return object;
}

practice::Exercise exercise_from_json(const JsonValue& object) {
  if (!object.is_object()) throw Error("an exercise must be an object");
  const auto text = [&](const char* name) { return field_or<std::string>(object, name); };
  Game game = start_from_json(object);
  practice::Exercise exercise{.kind = practice::parse_kind(text("kind")),
                              .start = game.position(),
                              .rule = game.capture_rule(),
                              .goal = practice::parse_goal(text("goal")),
                              .difficulty = field_or<int>(object, "difficulty"),
                              .name = text("name"),
                              .advice = text("advice")};
  parse_integer(std::to_string(exercise.difficulty), "difficulty", 0, practice::kMaxDifficulty);
  if (const std::string played = text("played"); !played.empty())
    exercise.played = parse_move(exercise.start, played, exercise.rule);
  for (const std::string& theme : field_or<std::vector<std::string>>(object, "themes"))
    exercise.themes.push_back(practice::parse_theme(theme));
  for (const std::string& move : field_or<std::vector<std::string>>(object, "pv"))
    game.play(exercise.solution.emplace_back(parse_move(game.position(), move, exercise.rule)));
  return exercise;
}

}  // namespace kelso

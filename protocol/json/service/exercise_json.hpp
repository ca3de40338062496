#pragma once

#include "engine/practice/exercise.hpp"
#include "protocol/json/json_value.hpp"

namespace kelso {

/// A line of `kelso puzzles --json`.
JsonValue puzzle_as_json(const practice::Exercise& puzzle);

/// The type Exercise of protocol/javascript/src/practice.ts, both ways.
JsonValue exercise_as_json(const practice::Exercise& exercise);
practice::Exercise exercise_from_json(const JsonValue& object);

}  // namespace kelso

#pragma once

#include "engine/games/query/game_tally.hpp"
#include "protocol/json/json_value.hpp"

namespace kelso {

/// The command line and JavaScript each have their own way to join words.
struct WinFields {
  const char* black;
  const char* white;
};

/// The counts of all the games, and as `moves` those of each move.
inline JsonValue tally_as_json(const GameTally& tally, WinFields wins) {
  const auto with_counts = [&](JsonValue object, const ResultCounts& counts) {
    object["games"] = counts.games;
    object[wins.black] = counts.black_wins;
    object[wins.white] = counts.white_wins;
    object["draws"] = counts.draws;
    return object;
  };
  JsonValue object = with_counts({}, tally.total());
  JsonValue& moves = object["moves"] = JsonValue::array();
  for (const MoveCounts& counts : tally.moves()) {
    moves.push_back(with_counts({{"move", to_text(counts.move)}}, counts));
  }
  return object;
}

}  // namespace kelso

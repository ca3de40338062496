#pragma once

#include <string>
#include <string_view>

#include "engine/games/query/game_search.hpp"
#include "protocol/json/json_value.hpp"

// What `kelso games` shows of each game, and of them all.

namespace kelso::cli {

std::string found_game_line(const pdn::Entry& entry, const FoundGame& found, std::string_view file);
JsonValue found_game_as_json(const pdn::Entry& entry, const FoundGame& found,
                             std::string_view file);

/// A row for each move, and one for all the games.
std::string tally_table(const GameTally& tally);

}  // namespace kelso::cli

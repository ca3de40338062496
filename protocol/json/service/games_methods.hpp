#pragma once

#include "engine/games/query/game_shelf.hpp"
#include "protocol/json/json_value.hpp"

// The methods of the JSON service for openings, and for collections of games.

namespace kelso::service {

JsonValue openings(const JsonValue& request);
JsonValue find_opening(const JsonValue& request);

/// Without a shelf, no collection is kept.
JsonValue list_games(GameShelf* shelf, const JsonValue& request);
JsonValue explore_games(GameShelf* shelf, const JsonValue& request);

}  // namespace kelso::service

#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/games/query/date_span.hpp"
#include "engine/games/query/material_pattern.hpp"
#include "engine/games/query/name_pattern.hpp"
#include "engine/notation/pdn/record.hpp"

namespace kelso {

/// All that a query looks at in a record, in a fraction of the record's memory.
struct GameOutline {
  explicit GameOutline(const pdn::Record& record);

  Position start;
  std::vector<Move> moves;  ///< The main line.
  int pieces_left;
  pdn::Result result;
  std::optional<DateSpan> date;
  std::string black;  ///< The names are folded().
  std::string white;
  std::string event;
};

/// Where a game meets a query.
struct GameMatch {
  int ply = 0;               ///< How many moves lead to the position, or else to the material.
  bool is_reversed = false;  ///< Whether it is there with the colours reversed.

  /// The move played from the position and the game's result, both in the query's colours.
  std::optional<Move> next;
  pdn::Result result = pdn::Result::Unknown;
};

/// A game must meet each part that is given.
struct GameQuery {
  /// By any order of moves. A game that comes back to it counts once, at its first visit.
  std::optional<Position> position;

  /// Another position that the game must pass through. Without `position`, it serves as that.
  std::optional<Position> ballot;

  /// At some point where the side to move has no jump, so not in the middle of an exchange.
  std::optional<MaterialPattern> material;

  /// Whether the position and the material also count with the colours reversed.
  bool with_reversed = false;

  NamePattern player;    ///< On either side.
  NamePattern opponent;  ///< On the other side.
  NamePattern black;
  NamePattern white;
  NamePattern event;

  /// All that is known of the game's date must lie within it.
  std::optional<DateSpan> date;

  std::optional<pdn::Result> result;  ///< As it is recorded.
  std::optional<bool> player_wins;    ///< Whether `player` won or lost.

  /// Reads a result as in PDN, `black` or `white` for the winner, or `win` or `loss` for `player`,
  /// which must then be set already. Anything else is an Error.
  void set_result(std::string_view text);

  /// With no position and no material, the moves are those from the usual start.
  std::optional<GameMatch> match(const GameOutline& game) const;
};

}  // namespace kelso

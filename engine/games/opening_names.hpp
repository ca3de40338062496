#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/games/decks/ballots.hpp"
#include "engine/games/openings.hpp"
#include "engine/notation/pdn/record.hpp"

// From a game to its ballot and its opening's name, and from what a user types to an opening.

namespace kelso {

struct OpeningLabel {
  const Ballot* ballot = nullptr;
  std::string_view name;
};

/// The last ballot and the last named position among a game's `positions`, so the order of the
/// moves does not matter.
OpeningLabel label_of(std::span<const Position> positions);
OpeningLabel label_of(const pdn::Record& record);

/// `Glasgow, ballot 126`, either part alone, or nothing.
std::string to_text(const OpeningLabel& label);

/// The opening that `text` calls by its name, in any case and spacing, or by its number:
/// `old 14th`, `ballot 126`, `11man 7`. A bare number counts in `deck`, and one that the deck
/// lacks is an Error. The Opening has the proper name, or the ballot's text.
std::optional<Opening> find_opening(std::string_view text, Deck deck = Deck::ThreeMove);

/// Whatever a user may type for an opening: a name or a number, which more moves may follow, or
/// else moves, a FEN or a game, as for read_game(). Anything else is an Error.
Game read_opening(std::string_view text, CaptureRule rule = CaptureRule::Free,
                  Deck deck = Deck::ThreeMove);

/// The ballots in play of a deck such as `2move`, with the lost ones for `2move-all`, or the
/// `named` openings. Each is called as by find_opening(). There are none for another `set`.
std::vector<Opening> labelled_openings(std::string_view set);

/// The moves, after the FEN unless they are from the start: one line that the reader takes.
std::string to_line(const Game& game);

}  // namespace kelso

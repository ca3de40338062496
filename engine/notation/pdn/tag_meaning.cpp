#include "engine/notation/pdn/tag_meaning.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/format.h>

#include "engine/support/error.hpp"
#include "engine/support/text.hpp"

namespace kelso::pdn {
namespace {

struct OtherGame {
  std::string_view game_type;
  std::string_view variant;
  std::string_view name;
};

constexpr auto kOtherGames = std::to_array<OtherGame>({
    {"0", "Chess", "chess"},
    {"20", "International", "international draughts"},
    {"22", "Italian", "Italian draughts"},
    {"23", "Pool", "pool checkers"},
    {"24", "Spanish", "Spanish draughts"},
    {"25", "Russian", "Russian draughts"},
    {"26", "Brazilian", "Brazilian draughts"},
    {"27", "Canadian", "Canadian draughts"},
    {"28", "Portuguese", "Portuguese draughts"},
    {"29", "Czech", "Czech draughts"},
    {"30", "Turkish", "Turkish draughts"},
    {"31", "Thai", "Thai draughts"},
    {"40", "Frisian", "Frisian draughts"},
    {"41", "Spantsiretti", "Spantsiretti draughts"},
    {"", "Antidraughts", "antidraughts"},
    {"", "Breakthrough", "breakthrough draughts"},
    {"", "Frysk!", "Frysk"},
});

bool names_a_side(const Tag& tag) {
  return equal_ignoring_case(tag.name, "Black") || equal_ignoring_case(tag.name, "White");
}

}  // namespace

void require_american_checkers(const Tag& tag) {
  const bool by_number = equal_ignoring_case(tag.name, "GameType");
  if (!by_number && !equal_ignoring_case(tag.name, "Variant")) return;
  // As it would be written, so that a record that is accepted is accepted again.
  const std::string shown = printable(tag.value);
  const std::string_view value = trim(std::string_view(shown).substr(0, shown.find(',')));
  if (value.empty() || value == "21") return;
  const auto other = std::ranges::find_if(kOtherGames, [&](const OtherGame& game) {
    return value == game.game_type || equal_ignoring_case(value, game.variant);
  });
  if (other == kOtherGames.end() && !(by_number && to_integer(value))) return;
  throw Error(fmt::format("{} {} is {}, another kind of game than American checkers (GameType 21)",
                          tag.name, quote(tag.value),
                          other == kOtherGames.end() ? "not known" : other->name));
}

bool may_be_other_draughts(const Record& record) {
  const auto first = std::ranges::find_if(record.tags, names_a_side);
  return first != record.tags.end() && equal_ignoring_case(first->name, "White") &&
         record.tag("GameType").empty() && record.tag("Variant").empty();
}

// It names the first mover first, whatever it is told to call the sides.
void rename_cute_games_players(Record& record) {
  if (record.tag("Site") != "CuteGames") return;
  std::string side = "Black";
  for (Tag& tag : record.tags) {
    if (names_a_side(tag) || equal_ignoring_case(tag.name, "Red")) {
      tag.name = std::exchange(side, "White");
    }
  }
}

}  // namespace kelso::pdn

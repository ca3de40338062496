#include "protocol/json/service/games_methods.hpp"

#include <optional>
#include <utility>

#include "engine/games/game_reader.hpp"
#include "engine/games/opening_names.hpp"
#include "engine/notation/fen.hpp"
#include "engine/support/text.hpp"
#include "protocol/json/game_json.hpp"
#include "protocol/json/service/request.hpp"
#include "protocol/json/tally_json.hpp"

namespace kelso::service {
namespace {

JsonValue opening_as_json(const std::string& name, const Game& game) {
  JsonValue object{{"name", name}, {"moves", moves_as_json(game.moves())}};
  if (game.start() != Position::start()) object["fen"] = to_fen(game.start());
  return object;
}

JsonValue listed_game_as_json(const pdn::Entry& entry) {
  const pdn::Record& record = entry.record;
  return {{"offset", entry.begin},
          {"line", entry.error ? entry.error->line : entry.line},
          {"black", record.player(Side::Black)},
          {"white", record.player(Side::White)},
          {"event", record.tag("Event")},
          {"date", record.tag("Date")},
          {"opening", to_text(label_of(record))},
          {"result", to_text(record.result)},
          {"plies", record.main.plies.size()},
          {"error", entry.error ? JsonValue(entry.error->message) : JsonValue()}};
}

std::size_t count_in_field(const JsonValue& request, const char* name, int otherwise) {
  const std::string text = field_or<JsonValue>(request, name, otherwise).dump();
  return static_cast<std::size_t>(parse_integer(text, name, 0, INT32_MAX));
}

}  // namespace

JsonValue openings(const JsonValue& request) {
  const auto set = field_or<std::string>(request, "set", "3move");
  JsonValue list = JsonValue::array();
  for (const Opening& opening : labelled_openings(set)) {
    list.push_back(opening_as_json(opening.name, opening.game));
  }
  if (list.empty()) throw Error(quote(set) + " is not 3move, 2move, 11man or named");
  return list;
}

JsonValue find_opening(const JsonValue& request) {
  const Deck deck = to_deck(field_or<std::string>(request, "deck")).value_or(Deck::ThreeMove);
  const Game game = read_opening(field_or<std::string>(request, "text"), CaptureRule::Free, deck);
  return opening_as_json(to_text(label_of(game.positions())), game);
}

JsonValue list_games(GameShelf* shelf, const JsonValue& request) {
  const auto collection = field_or<std::string>(request, "collection");
  const bool keeps = shelf != nullptr && !collection.empty();
  JsonValue list = JsonValue::array();
  GameShelf::Games games;
  GameReader reader(field_or<std::string>(request, "text"),
                    {.captures = start_from_json(request).capture_rule()});
  while (const std::optional<pdn::Entry> entry = reader.next()) {
    list.push_back(listed_game_as_json(*entry));
    if (!keeps) continue;
    games.emplace_back();
    if (!entry->error) games.back().emplace(entry->record);
  }
  if (keeps) shelf->put(collection, count_in_field(request, "first", 0), std::move(games));
  return list;
}

JsonValue explore_games(GameShelf* shelf, const JsonValue& request) {
  constexpr int kUsuallyListed = 20;
  if (shelf == nullptr) return {};
  const auto name_in = [&](const char* field) {
    return NamePattern(field_or<std::string>(request, field));
  };
  const GameQuery query{.position = game_asked_about(request).position(),
                        .with_reversed = field_or<bool>(request, "reversed"),
                        .player = name_in("player"),
                        .black = name_in("black"),
                        .white = name_in("white")};
  const auto found = shelf->search(field_or<std::string>(request, "collection"), query,
                                   count_in_field(request, "list", kUsuallyListed));
  if (!found) return {};
  JsonValue object = tally_as_json(found->tally, {"blackWins", "whiteWins"});
  JsonValue& list = object["list"] = JsonValue::array();
  for (const auto& [index, match] : found->first_games) {
    list.push_back({{"index", index}, {"ply", match.ply}, {"reversed", match.is_reversed}});
  }
  return object;
}

}  // namespace kelso::service

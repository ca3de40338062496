#include "protocol/json/service/rules_methods.hpp"

#include <optional>
#include <utility>

#include "engine/games/game_reader.hpp"
#include "engine/games/opening_names.hpp"
#include "engine/notation/diagram.hpp"
#include "engine/notation/ending_text.hpp"
#include "engine/notation/fen.hpp"
#include "engine/notation/svg.hpp"
#include "engine/play/casual_game.hpp"
#include "engine/play/explanations.hpp"
#include "protocol/json/game_json.hpp"
#include "protocol/json/service/request.hpp"

namespace kelso::service {
namespace {

// As in FEN and PDN. A page calls the sides by the colours that it shows.
constexpr play::Colours kPlainColours{play::Colour::Black, play::Colour::White};

JsonValue numbers_as_json(const auto& squares) {
  JsonValue numbers = JsonValue::array();
  for (const Square square : squares) numbers.push_back(square.number());
  return numbers;
}

JsonValue legal_move_as_json(Move move) {
  JsonValue paths = JsonValue::array();
  for (const Path& path : paths_of(move)) paths.push_back(numbers_as_json(path));
  return {{"move", to_text(move)},
          {"path", paths.front()},
          {"paths", paths},
          {"captured", numbers_as_json(SquaresIn(move.captured()))}};
}

}  // namespace

std::string letters_of(const Position& position) {
  std::string letters;
  for (const Square square : SquaresIn(kAllSquares)) letters += letter_on(position, square);
  return letters;
}

JsonValue position(const JsonValue& request) {
  const Game game = game_asked_about(request);
  JsonValue legal = JsonValue::array();
  for (const Move move : game.legal_moves()) legal.push_back(legal_move_as_json(move));
  const std::optional<Ending> ending = game.ending();
  return {{"fen", to_fen(game.position())},
          {"turn", game.position().side_to_move() == Side::Black ? "black" : "white"},
          {"squares", letters_of(game.position())},
          {"opening", to_text(label_of(game.positions()))},
          {"legalMoves", std::move(legal)},
          {"result", to_text(pdn::result_by_rule(game))},
          {"ending", ending ? JsonValue(to_text(*ending)) : JsonValue()},
          {"endingText", ending ? JsonValue(play::ending_text(game, kPlainColours)) : JsonValue()}};
}

JsonValue refusal(const JsonValue& request) {
  const Game game = game_asked_about(request);
  const auto move = field_or<std::string>(request, "move");
  try {
    parse_move(game.position(), move, game.capture_rule());
    return {};
  } catch (const Error& error) {
    return {{"reason", error.cause()}, {"missedJump", play::is_missed_jump(game.position(), move)}};
  }
}

JsonValue diagram(const JsonValue& request) {
  const Game game = game_asked_about(request);
  return game.plies() == 0 ? to_svg(game.position()) : to_svg(game.position(), game.moves().back());
}

JsonValue read_pdn(const JsonValue& request) {
  JsonValue games = JsonValue::array();
  JsonValue errors = JsonValue::array();
  JsonValue warnings = JsonValue::array();
  GameReader reader(field_or<std::string>(request, "text"),
                    {.captures = start_from_json(request).capture_rule()});
  while (const std::optional<pdn::Entry> entry = reader.next()) {
    const auto described = [&](const pdn::Problem& problem) -> JsonValue {
      return {{"record", entry->number}, {"line", problem.line}, {"message", problem.message}};
    };
    for (const pdn::Problem& warning : entry->warnings) warnings.push_back(described(warning));
    if (entry->error) {
      errors.push_back(described(*entry->error));
    } else {
      games.push_back(game_as_json(entry->record));
    }
  }
  return {{"games", std::move(games)}, {"errors", errors}, {"warnings", warnings}};
}

}  // namespace kelso::service

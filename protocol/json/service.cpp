#include "protocol/json/service.hpp"

#include "engine/notation/pdn/writer.hpp"
#include "engine/support/text.hpp"
#include "protocol/json/game_json.hpp"
#include "protocol/json/service/engine_methods.hpp"
#include "protocol/json/service/games_methods.hpp"
#include "protocol/json/service/practice_methods.hpp"
#include "protocol/json/service/request.hpp"
#include "protocol/json/service/rules_methods.hpp"

namespace kelso {
namespace {

JsonValue dispatch(const JsonService::Host& host, std::string_view method,
                   const JsonValue& request) {
  if (method == "position") return service::position(request);
  if (method == "refusal") return service::refusal(request);
  if (method == "diagram") return service::diagram(request);
  if (method == "openings") return service::openings(request);
  if (method == "findOpening") return service::find_opening(request);
  if (method == "listGames") return service::list_games(host.shelf, request);
  if (method == "exploreGames") return service::explore_games(host.shelf, request);
  if (method == "readPdn") return service::read_pdn(request);
  if (method == "writePdn") return to_text(game_from_json(request));
  if (method == "probe") return service::probe(host.tablebase(), request);
  if (method == "bookMoves") return service::book_moves(host.book(), request);
  if (method == "search") return service::search(host, request);
  if (method == "review") return service::review(host, request);
  if (method == "solve") return service::solve(host, request);
  if (method == "acceptsDraw") return service::accepts_draw(host, request);
  if (const auto answer = service::practice_method(method)) return answer(host, request);
  if (method == "newGame") {
    host.engine().new_game();
  } else if (method == "setOption" && host.takes_options) {
    host.engine().set_option(field_or<std::string>(request, "name"),
                             field_or<std::string>(request, "value"));
  } else {
    throw Error("unknown method " + quote(method));
  }
  return {};
}

}  // namespace

std::string JsonService::call(std::string_view method, std::string_view request) const {
  return json_reply([&] { return dispatch(host_, method, parse_request(request)); });
}

}  // namespace kelso

#include "protocol/json/service.hpp"

#include <string>

#include <nlohmann/json.hpp>

#include "engine/games/query/game_shelf.hpp"
#include "tests/support/testing.hpp"

namespace kelso::test {
namespace {

nlohmann::json service_reply(std::string_view method, std::string_view request) {
  Engine engine({.hash_megabytes = 1});
  const JsonService service(
      {.engine = [&]() -> Engine& { return engine; }, .on_progress = [](const std::string&) {}});
  return nlohmann::json::parse(service.call(method, request));
}

nlohmann::json service_value(std::string_view method, const nlohmann::json& request) {
  return service_reply(method, request.dump()).at("value");
}

}  // namespace

TEST_CASE("the JSON service says why a move is refused, and whether a jump was missed") {
  const auto refusal = [](const char* move) {
    return service_value("refusal", {{"moves", "11-15 22-18"}, {"move", move}});
  };
  CHECK(refusal("15x22").is_null());
  CHECK(refusal("9-13").at("missedJump") == true);
  CHECK_CONTAINS(refusal("9-13").at("reason").get<std::string>(), "15x22");
  CHECK(refusal("15-11").at("missedJump") == false);
}

TEST_CASE("the JSON service gives both ways round a circuit, and the reason for an ending") {
  const nlohmann::json circuit = service_value("position", {{"fen", "B:W14,15,22,23:BK10"}});
  CHECK(circuit.at("legalMoves").at(0).at("paths") ==
        nlohmann::json({{10, 17, 26, 19, 10}, {10, 19, 26, 17, 10}}));
  CHECK(service_value("position", {{"fen", "B:W18:B14"}, {"moves", "14x23"}}).at("endingText") ==
        "White has no pieces left.");
  CHECK_CONTAINS(service_value("diagram", {{"moves", "11-15"}}).get<std::string>(), "<svg");
}

TEST_CASE("the JSON service lists the ballots, and each record of a text") {
  const nlohmann::json ballots = service_value("openings", nlohmann::json::object());
  CHECK(ballots.size() == 156);
  CHECK(ballots.at(0).at("moves") == nlohmann::json({"9-13", "21-17", "5-9"}));

  const std::string first = "[Black \"Ren\xC3\xA9\"]\n1. 11-15 23-19 1-0\n\n";
  const nlohmann::json games =
      service_value("listGames", {{"text", first + "[Event \"Bad\"]\n1. 11-18 *\n"}});
  REQUIRE(games.size() == 2);
  CHECK(games[0].at("plies") == 2);
  CHECK(games[0].at("error").is_null());
  CHECK(games[1].at("offset") == first.size());
  CHECK(games[1].at("line") == 5);
  CHECK_CONTAINS(games[1].at("error").get<std::string>(), "11-18");
}

TEST_CASE("the JSON service knows openings by name and number") {
  CHECK(service_value("position", {{"moves", "11-15 22-18 15x22"}}).at("opening") ==
        "Single Corner, ballot 120");
  CHECK(service_value("openings", {{"set", "2move"}}).size() == 43);
  const nlohmann::json ballot = service_value("findOpening", {{"text", "1"}, {"deck", "11man"}});
  CHECK(ballot.at("name") == "11man 1");
  CHECK(parse_fen(ballot.at("fen").get<std::string>()).piece_count() == 22);
}

TEST_CASE("the JSON service explores a collection that it has listed") {
  GameShelf shelf;
  const JsonService service({.shelf = &shelf});
  const auto ask = [&](std::string_view method, const nlohmann::json& request) {
    return nlohmann::json::parse(service.call(method, request.dump())).at("value");
  };
  const nlohmann::json place{{"collection", "club"}, {"moves", "11-15"}};
  CHECK(ask("exploreGames", place).is_null());
  ask("listGames", {{"collection", "club"}, {"text", "11-18 *\n11-15 23-"}});
  ask("listGames", {{"collection", "club"}, {"first", 1}, {"text", "11-15 23-19 0-1"}});
  const nlohmann::json found = ask("exploreGames", place);
  CHECK(found.at("games") == 1);
  CHECK(found.at("moves").at(0).at("whiteWins") == 1);
  CHECK(found.at("list").dump() == R"([{"index":1,"ply":1,"reversed":false}])");
}

TEST_CASE("the engine takes a draw that it cannot better, and plays on otherwise") {
  const auto accepts = [](const char* fen, const char* side) {
    return service_value("acceptsDraw", {{"fen", fen}, {"engineSide", side}}).get<bool>();
  };
  CHECK(accepts("B:WK32:BK1", "white"));
  CHECK(accepts("B:WK32:BK1,K2,K3", "white"));
  CHECK_FALSE(accepts("B:WK32:BK1,K2,K3", "black"));
  CHECK_FALSE(accepts("B:W21-32:B1-12", "white"));
}

TEST_CASE("the JSON service plays on a clock, and refuses what makes no sense") {
  CHECK(service_value("search", {{"clock", {{"remaining", -0.5}}}}).at("move").is_string());
  const std::string deep =
      "{\"game\":" + std::string(100'000, '[') + std::string(100'000, ']') + '}';
  for (const std::string& request : {deep, std::string("[]"), std::string("{\"clock\": 5}")})
    CHECK(service_reply("search", request).at("kind") == "bad-input");
  CHECK(service_value("listGames", {{"text", "\"" + std::string(2000, '[')}}).is_array());
}

}  // namespace kelso::test

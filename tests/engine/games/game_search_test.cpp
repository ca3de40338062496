#include "engine/games/query/game_search.hpp"

#include <algorithm>
#include <map>

#include "engine/games/game_reader.hpp"
#include "engine/games/query/game_shelf.hpp"
#include "tests/support/random_positions.hpp"
#include "tests/support/testing.hpp"

namespace kelso {
namespace {

constexpr std::string_view kClubGames = R"(
[Black "Zoë Ørsted"] [White "MF Tinsley"] [Date "1992.08.17"] [Event "Club"]
11-15 23-19 9-14 22-17 6-9 0-1
[Black "Tinsley, Marion"] [White "Иванов"] [Event "Ohio State Ty 1946"]
9-14 22-17 11-15 23-19 5-9 1-0
[Black "Ann"] 11-18 *
[Red "Ann"] [White "ΟΔΥΣΣΕΥΣ"] [Date "1992.??.??"]
11-15 23-19 9-14 22-17 6-9 1/2-1/2
[Black "Ann"] [White "Tinsley"] [Date "1-2 June 2002"] [FEN "B:W18,K32:B1,15"]
15x22 32-27 1-0
)";

// The numbers of the games, as digits.
std::string club_games_for(const GameQuery& query, Duplicates duplicates = Duplicates::Keep) {
  static const std::vector<pdn::Entry> entries = read_games(kClubGames);
  GameSearch search(query, duplicates);
  std::string numbers;
  for (const pdn::Entry& entry : entries) {
    const std::optional<FoundGame> found = search.consider(entry);
    if (found) numbers += std::to_string(entry.number);
    if (found && found->original) numbers += '=' + std::to_string(found->original->number);
  }
  return numbers;
}

std::vector<Game> random_collection() {
  Random random(24);
  std::vector<Game> games(40);
  for (int plies = 1; Game & game : games) game = test::random_game(random, plies += 3);
  return games;
}

// The same game for the other side, by the numbers of its squares.
Game mirrored_game(const Game& game) {
  Game mirror(game.start().turned());
  for (const Move move : game.moves()) {
    Path path;
    for (const Square square : path_of(move))
      path.push_back(Square::from_number(33 - square.number()));
    mirror.play(resolve_move(mirror.position(), path));
  }
  return mirror;
}

GameOutline outline_of(const Game& game, pdn::Result result) {
  pdn::Record record = pdn::record_of(game);
  record.result = result;
  return GameOutline(record);
}

}  // namespace

TEST_CASE("a query finds a position at its first visit, as a plain search of each game does") {
  const std::vector<Game> games = random_collection();
  for (const Game& game : games) {
    const GameOutline outline = outline_of(game, pdn::Result::BlackWins);
    const GameOutline mirror = outline_of(mirrored_game(game), pdn::Result::WhiteWins);
    for (const Game& source : games) {
      for (const int ply : {1, source.plies() / 2, source.plies()}) {
        const Position wanted = source.positions()[ply];
        const auto first = std::ranges::find(game.positions(), wanted) - game.positions().begin();
        const auto match = GameQuery{.position = wanted}.match(outline);
        REQUIRE(match.has_value() == (first <= game.plies()));
        if (!match) continue;
        CHECK(match->ply == first);
        CHECK(match->next ==
              (first < game.plies() ? std::optional(game.moves()[first]) : std::nullopt));

        CHECK_FALSE(GameQuery{.position = wanted}.match(mirror).has_value());
        const auto reversed = GameQuery{.position = wanted, .with_reversed = true}.match(mirror);
        REQUIRE(reversed.has_value());
        CHECK(reversed->is_reversed);
        CHECK(reversed->next == match->next);
        CHECK(reversed->result == pdn::Result::BlackWins);
      }
    }
  }
}

TEST_CASE("the moves from a position are counted through transpositions, and once a game") {
  GameSearch search({.position = read_game("11-15 23-19 9-14 22-17").position()});
  for (const pdn::Entry& entry : read_games(kClubGames)) search.consider(entry);
  CHECK(search.tally().total() == ResultCounts{3, 1, 1, 1});
  const std::vector<MoveCounts> moves = search.tally().moves();
  REQUIRE(moves.size() == 2);
  CHECK(to_text(moves[0].move) == "6-9");
  CHECK(ResultCounts(moves[0]) == ResultCounts{2, 0, 1, 1});

  const Game shuffle = read_game("B:WK32:BK1 1-5 32-28 5-1 28-32 1-6");
  const auto match = GameQuery{.position = shuffle.start()}.match(outline_of(shuffle, {}));
  CHECK(to_text(*match->next) == "1-5");
}

TEST_CASE("names match by their words, in any letter case and alphabet") {
  CHECK(club_games_for({}) == "1245");
  CHECK(club_games_for({.player = NamePattern("TINSLEY")}) == "125");
  CHECK(club_games_for({.player = NamePattern("marion tinsley")}) == "2");
  CHECK(club_games_for({.player = NamePattern("ZOË øRSTED")}) == "1");
  CHECK(club_games_for({.white = NamePattern("иВАНОВ")}) == "2");
  CHECK(club_games_for({.white = NamePattern("οδυσσευς")}) == "4");
  CHECK(club_games_for({.black = NamePattern("ann")}) == "45");
  CHECK(club_games_for({.player = NamePattern("tinsley"), .opponent = NamePattern("ann")}) == "5");
  CHECK(club_games_for({.event = NamePattern("ohio")}) == "2");
  CHECK(club_games_for({.player = NamePattern("\xFF")}).empty());
}

TEST_CASE("games are found by result, date, ballot and material") {
  const auto by_result = [](std::string_view text) {
    GameQuery query{.player = NamePattern("tinsley")};
    query.set_result(text);
    return club_games_for(query);
  };
  CHECK(by_result("1-0") == "25");
  CHECK(by_result("White") == "1");
  CHECK(by_result("win") == "12");
  CHECK(by_result("loss") == "5");
  CHECK(by_result("draw").empty());
  CHECK_CONTAINS(test::error_from([] { GameQuery().set_result("win"); }), "needs a player");
  CHECK_CONTAINS(test::error_from([&] { by_result("3-0"); }), "'3-0' is not");

  for (const auto& [dates, numbers] : std::map<std::string, std::string>{{"1992", "14"},
                                                                         {"1992-8", "1"},
                                                                         {"1992.08.18..", "5"},
                                                                         {"1940-1949", "2"},
                                                                         {"..1945", ""}}) {
    CHECK(club_games_for({.date = parse_date_span(dates)}) == numbers);
  }
  for (const char* bad : {"", "..", "92", "1992.13", "1960..1950", "June 1992"}) {
    CHECK_CONTAINS(test::error_from([&] { parse_date_span(bad); }), "is not a date");
  }

  const Position ballot = read_game("9-14 22-17 11-15").position();
  CHECK(club_games_for({.ballot = ballot}) == "2");
  CHECK(club_games_for({.position = Position::start(), .ballot = ballot}) == "2");

  CHECK(club_games_for({.material = parse_material_pattern("2v1")}) == "5");
  CHECK(club_games_for({.material = parse_material_pattern("2M vs 1K")}) == "5");
  CHECK(club_games_for({.material = parse_material_pattern("1kv2m")}).empty());
  CHECK(club_games_for({.material = parse_material_pattern("1kv2m"), .with_reversed = true}) ==
        "5");
  CHECK(club_games_for({.material = parse_material_pattern("2v2")}).empty());  // A jump is due.
  for (const char* bad : {"", "4", "v", "13v1", "2k2kv1", "kv1", "2v1v1", "-1v2"}) {
    CHECK_CONTAINS(test::error_from([&] { parse_material_pattern(bad); }), "is not material");
  }
}

TEST_CASE("a duplicate has the same moves, and a transposition is none") {
  CHECK(club_games_for({}, Duplicates::Only) == "4=1");
  CHECK(club_games_for({}, Duplicates::Skip) == "125");
  GameSearch search({}, Duplicates::Only);
  for (const pdn::Entry& entry :
       read_games("9-14 22-17 11-15 *\n11-15 22-17 9-14 *\n9-14 22-17 *")) {
    CHECK_FALSE(search.consider(entry).has_value());
  }
}

TEST_CASE("a shelf finds each position in every game that has it, with either colours") {
  const std::vector<Game> games = random_collection();
  GameShelf shelf;
  for (std::size_t index = 0; index < games.size(); ++index)
    shelf.put("a", index, {outline_of(games[index], pdn::Result::Draw)});
  for (const Position& position : games.back().positions()) {
    const auto has_it = [&](const Game& game) {
      return std::ranges::count(game.positions(), position) > 0;
    };
    const auto found = [&](const GameQuery& query) {
      return shelf.search("a", query, 0).value().tally.total().games;
    };
    REQUIRE(found({.position = position}) == std::ranges::count_if(games, has_it));
    REQUIRE(found({.position = position.turned(), .with_reversed = true}) >=
            std::ranges::count_if(games, has_it));
  }
}

TEST_CASE("a shelf takes a collection in overlapping parts, and drops the one used longest ago") {
  const GameOutline game = outline_of(read_game("11-15"), pdn::Result::Draw);
  GameShelf shelf(5);
  shelf.put("a", 0, {game, game});
  shelf.put("a", 1, {std::nullopt, game, game});
  const auto found = shelf.search("a", {}, 2);
  REQUIRE(found.has_value());
  CHECK(found->tally.total().draws == 3);
  REQUIRE(found->first_games.size() == 2);
  CHECK(found->first_games[1].index == 2);

  shelf.put("b", 0, {game});
  CHECK(shelf.search("a", {}, 0).has_value());
  shelf.put("c", 0, {game});
  CHECK_FALSE(shelf.search("b", {}, 0).has_value());
  shelf.put("a", 9, {game});
  CHECK_FALSE(shelf.search("a", {}, 0).has_value());
}

}  // namespace kelso

#include "engine/notation/pdn/writer.hpp"

#include "engine/notation/pdn/reader.hpp"
#include "engine/support/text.hpp"
#include "tests/support/random_positions.hpp"
#include "tests/support/testing.hpp"

namespace kelso::pdn {
namespace {

Record written_and_read(const Record& record) {
  const std::vector<Entry> entries = read_all(to_text(record));
  REQUIRE(entries.size() == 1);
  REQUIRE_FALSE(entries[0].error);
  return entries[0].record;
}

}  // namespace

TEST_CASE("the writer makes clean PDN and loses nothing") {
  const std::string typed =
      "Title\n[Event \"a\"][Event \"b\"][fen \"w:w31,27,19:b17,12,5.\"]\n"
      "27x24! $1 (31-26 {or} 5-9 (17-21)) 05-09, 19-15 (a quiet move) 2-0";
  CHECK(to_text(read_all(typed).at(0).record) == R"([Event "a"]
[Event "b"]
[FEN "W:W19,27,31:B5,12,17"]
[Result "1-0"]
[GameType "21"]

{Title} 1... 27-24! $1 (1... 31-26 {or} 2. 5-9 (2. 17-21)) 2. 5-9 19-15
{a quiet move} 1-0

)");
}

TEST_CASE("names and comments cannot break out of PDN") {
  Record record = record_of(test::game_of(Position::start(), "11-15 22-18"));
  record.set_tag("Black", "\"]\n[Result \"1-0\"] {x} \\");
  record.set_tag("White", R"(C:\new\\x\")");
  record.main.plies[0].comments = {"} 9-13 1-0 {", "a \"b\" (c\n\n* {d", "e\n[Event \"f\"] {"};
  const Record copy = written_and_read(record);
  CHECK(copy.result == Result::Unknown);
  CHECK(copy.tag("Black") == "\"] [Result \"1-0\"] {x} \\");
  CHECK(copy.tag("White") == record.tag("White"));
  CHECK(copy.main.plies.size() == 2);
  CHECK(copy.main.plies[0].comments == std::vector<std::string>{"\uFF5D 9-13 1-0 \uFF5B",
                                                                "a \"b\" (c\n\n* {d",
                                                                "e\n[Event \"f\"] \uFF5B"});
}

TEST_CASE("random games survive PDN under both capture rules") {
  Random random(21);
  for (int round = 0; round < 200; ++round) {
    const Game game = test::random_game(
        random, 200, round % 2 == 0 ? CaptureRule::Free : CaptureRule::MostPieces);
    const Record copy = written_and_read(record_of(game));
    CHECK(copy.rule == game.capture_rule());
    CHECK(copy.result == result_by_rule(game));
    CHECK(std::ranges::equal(copy.game().moves(), game.moves()));
    const std::string text = to_text(copy);
    CHECK(std::ranges::all_of(split(text, '\n'),
                              [](std::string_view line) { return line.size() < 80; }));
  }
}

}  // namespace kelso::pdn

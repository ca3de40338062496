#include "engine/games/opening_names.hpp"

#include <set>

#include "engine/games/game_reader.hpp"
#include "tests/support/testing.hpp"

namespace kelso {
namespace {

std::string label_after(std::string_view text) {
  return to_text(label_of(pdn::record_of(read_game(text))));
}

std::string opening_typed_as(std::string_view text) {
  std::string line;
  const std::string error = test::error_from([&] { line = to_line(read_opening(text)); });
  return line.empty() ? error : line;
}

}  // namespace

TEST_CASE("the 2move deck is every pair of first moves but the six barred ones") {
  std::set<std::string> expected;
  for (const Move first : legal_moves(Position::start())) {
    for (const Move reply : legal_moves(Position::start().after(first))) {
      expected.insert(to_text(first) + " " + to_text(reply));
    }
  }
  const auto lines_of = [](std::string_view set) {
    std::set<std::string> lines;
    for (const Opening& opening : load_openings(set)) lines.insert(to_line(opening.game));
    return lines;
  };
  CHECK(lines_of("2move-all") == expected);
  for (const char* barred :
       {"9-14 21-17", "9-14 23-18", "10-14 21-17", "10-14 23-18", "11-16 23-19", "12-16 23-19"}) {
    expected.erase(barred);
  }
  CHECK(expected.size() == 43);
  CHECK(lines_of("2move") == expected);
}

TEST_CASE("the 11man deck is each way to take a front man off each side and make a move each") {
  std::set<Key> expected;
  const Position start = Position::start();
  for (int black = 5; black <= 12; ++black) {
    for (int white = 21; white <= 28; ++white) {
      const Position thinned(Side::Black, start.mover() ^ numbered_squares(black),
                             start.opponent() ^ numbered_squares(white), 0);
      for (const Move first : legal_moves(thinned)) {
        for (const Move reply : legal_moves(thinned.after(first))) {
          if (first.from().row() > 0 && reply.from().row() < 7) {
            expected.insert(thinned.after(first).after(reply).key());
          }
        }
      }
    }
  }
  CHECK(expected.size() == 2500);
  for (const Ballot& ballot : ballots_of(Deck::ElevenMan)) {
    REQUIRE(expected.erase(ballot.game.position().key()) == 1);
    REQUIRE(label_of(ballot.game.positions().last(1)).ballot == &ballot);
  }
  CHECK(expected.empty());
  CHECK(load_openings("11man").size() == 2253);
  CHECK(opening_typed_as("11man 1") ==
        "B:W21,22,23,24,25,26,27,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,12 8-11 24-19");
}

TEST_CASE("each three-move ballot is found by its number, and its number by its position") {
  for (const auto& row : test::read_table("ballots.tsv")) {
    CHECK(opening_typed_as(row[0]) == row[1]);
    const OpeningLabel label = label_of(read_game(row[1]).positions());
    REQUIRE(label.ballot != nullptr);
    CHECK(label.ballot->number == std::stoi(row[0]));
    CHECK(label.ballot->is_lost == (row[2] == "barred"));
  }
}

TEST_CASE("a game has the last name that it passes, in any order of moves") {
  CHECK(label_after("11-15") == "Old Faithful");
  CHECK(label_after("11-15 23-19 8-11 22-17 11-16 24-20") == "Glasgow, ballot 126");
  CHECK(label_after("9-14 22-17 11-15 23-19 6-9") == "Souter, ballot 38");
  CHECK(label_after("9-13 21-17 11-15") == "Edinburgh, ballot 112");
  CHECK(label_after("B:W21:B1").empty());
  for (const NamedOpening& opening : named_openings()) {
    CHECK(label_of(opening.game.positions()).name == opening.spellings.front());
    CHECK(read_opening(opening.spellings.back()).position() == opening.game.position());
  }
}

TEST_CASE("an opening is typed as a name, a number or moves") {
  CHECK(opening_typed_as("the OLD 14th") == "11-15 23-19 8-11 22-17 4-8");
  CHECK(opening_typed_as("will-o\u2019-the-wisp") == "11-15 23-19 9-13");
  CHECK(opening_typed_as("Single Corner 15x22") == "11-15 22-18 15x22");
  CHECK(opening_typed_as("Ballot 120 25x18") == "11-15 22-18 15x22 25x18");
  CHECK(opening_typed_as("2-move #1") == "9-13 21-17");
  CHECK(opening_typed_as("1. 11-15 23-19") == "11-15 23-19");
  CHECK(to_line(read_opening("1", CaptureRule::Free, Deck::TwoMove)) == "9-13 21-17");
  CHECK_CONTAINS(opening_typed_as("175"), "174");
  CHECK_CONTAINS(opening_typed_as("11man 0"), "2500");
  CHECK_CONTAINS(opening_typed_as("Glasgo"), "no opening is called 'Glasgo'");
  CHECK_CONTAINS(opening_typed_as("Cross 11-15"), "illegal move '11-15'");
}

TEST_CASE("a set of openings may be a list of names and numbers") {
  const std::vector<Opening> openings = load_openings("cross, 3");
  REQUIRE(openings.size() == 2);
  CHECK(openings[0].name == "11-15 23-18 (Cross)");
  CHECK(openings[1].name == "9-13 21-17 10-14 (ballot 3)");
  CHECK_CONTAINS(test::error_from([] { load_openings("Cross,Dike"); }), "called 'Dike'");
  CHECK_CONTAINS(test::error_from([] { load_openings("no-such-file"); }), "no-such-file");
}

}  // namespace kelso

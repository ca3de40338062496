#include <map>

#include "tests/support/reading.hpp"

namespace kelso::pdn {

using test::many_times;
using test::only_entry;
using test::outcome_of;
using test::outcomes_of;
using test::problems_in;
using test::Texts;

TEST_CASE("PDN moves are read as people write them") {
  for (const std::string_view text : {
           "1. 11-15 22-18 2. 15x22 25x18 *",
           "11-15 22-18 15x22 25x18",
           "1.11-15 22-18 2.15X22 25X18 1-0",
           "1. 11x15 22x18 2. 15-22 25-18 0-1",
           "11-15, 22-18, 15-22; 25-18.",
           "11-15 ; 22-18 ; 15x22 ; 25x18 {even}",
           "1) 11 - 15 22 - 18 2) 15 x 22 25 x\n18",
           "1 11-15 22-18 2 15x22 25x18",
           "1. 11\u201315 1\u2026 22\u201318\u00A02. 15\u00D722 2... 25x18 \u00BD\u2013\u00BD",
           "1. 11-15 22-18 2. 15:22 25:18 1:0",
           "1:11-15 22-18 2:15x22 25x18 0.5-0.5",
           "11-15 ; 22-18 ; 15-22 ; 25-18 ; drawn",
           "01. 11-15 22-18\n02. 15x22 25x18 3. 1.0-0.0",
           "\xEF\xBB\xBF[Event \"a\"]\r\n\r\n1. 11-15 22-18\r\n2. 15x22 25x18 1/2-1/2\r\n\x1A",
           "1. c3-d4 f6-e5 2. d4xf6 g7:e5 *",
           "% 9-13\n1. 11-15! 22-18?! $2 ; 23-19 is safer\n2. 15x22* 25x18(!) *",
           "1. 11-15 * 22-18 2. 15x22 25x18 *",
           // NOLINTNEXTLINE(readability-redundant-parentheses): they show that no comma is missing.
           ("My games, 1995-2000: the 9-13 openings (won 1-0)\n=====\n\n[Event \"a\"]\n11-15 22-18 "
            "15x22 25x18"),
       }) {
    CAPTURE(text);
    CHECK(outcome_of(text) == "11-15 22-18 15x22 25x18");
  }
  CHECK(outcome_of("1. 09-13 22-18 2. 05-09 24-20 3. 01-05 1-0") == "9-13 22-18 5-9 24-20 1-5");
  CHECK(outcome_of("[FEN \"B:W6,32:B1\"] 1x10 1-0") == "1x10");
  CHECK(outcome_of("[FEN \"B:W6,32:B1\"] 1-10 1-0") == "1x10");
}

TEST_CASE("a jump may be written by its ends or hop by hop") {
  CHECK(outcome_of("[FEN \"B:W6,15,32:B1\"] 1x19 32-28") == "1x10x19 32-28");
  CHECK(outcome_of("[FEN \"B:W6,15,32:B1\"] 1. g1xe3 e3xc5 2. b8-a7") == "1x10x19 32-28");
  // 2x18 takes either 6 and 14, or 7 and 15.
  const std::string fork = "[FEN \"B:W6,7,14,15,32:B2\"]\n2x18 ";
  CHECK(outcome_of(fork + "32-28 18-22 6-1") == "2x11x18 32-28 18-22 6-1");
  CHECK(outcome_of(fork + "32-28 18-22 7-3") == "2x9x18 32-28 18-22 7-3");
  CHECK_CONTAINS(outcome_of(fork + "32-28"), "ambiguous: write 2x9x18 or 2x11x18");
  CHECK_CONTAINS(outcome_of(fork + "7-3 18-14"), "(ply 3): illegal move '18-14'");
}

TEST_CASE("set-up positions, and White moving first") {
  const Record record =
      only_entry("[Setup \"1\"]\n[FEN \"W:W31,27,19:B17,12,5.\"]\n1. 27-24 5-9 *").record;
  CHECK(record.start == parse_fen("W:W19,27,31:B5,12,17"));
  CHECK(record.last_position() == parse_fen("W:W19,24,31:B9,12,17"));
  CHECK(only_entry("[FEN \"B:WK32:BK1\"]" + many_times(" 1-5 32-28 5-1 28-32", 4))
            .record.game()
            .plies() == 16);
}

TEST_CASE("tags keep their text") {
  const Record record = only_entry(R"pdn([Event ""]
[Event "The \"Big\" one [1]"] [Site "C:\new\"] [P1 "Al "Ace" Ng"]
[ P2  "{Bo}" ]
[Round 3]
[Note “curly”]
[Long "two
lines"]
*)pdn")
                            .record;
  CHECK(record.tags.size() == 8);
  CHECK(record.tag("event") == "The \"Big\" one [1]");
  CHECK(record.tag("Site") == "C:\\new\\");
  CHECK(record.player(Side::Black) == "Al \"Ace\" Ng");
  CHECK(record.player(Side::White) == "{Bo}");
  CHECK(record.tag("Round") == "3");
  CHECK(record.tag("Note") == "curly");
  CHECK(record.tag("Long") == "two\nlines");
}

TEST_CASE("comments, prose and variations") {
  const Entry entry = only_entry(
      "A title\n[Event \"a\"]\n{start} 1. 11-15!? $5 {one\r\ntwo} (9-13 (9-14) 22-18 {in}) "
      "(10-15)\n"
      "22-18 (23-19 being preferred (by some)) 2. 15x22Redlostontime. 0-1 {after}\n");
  const Line& main = entry.record.main;
  REQUIRE(main.plies.size() == 3);
  CHECK(entry.warnings.empty());
  CHECK(main.comments == Texts{"A title", "start"});
  CHECK(main.plies[0].marks == "!?");
  CHECK(main.plies[0].glyphs == std::vector{5});
  CHECK(main.plies[0].comments == Texts{"one\ntwo"});
  REQUIRE(main.plies[0].variations.size() == 2);
  const Line& variation = main.plies[0].variations[0];
  CHECK(kelso::to_text(variation.plies.at(0).variations.at(0).plies.at(0).move) == "9-14");
  CHECK(variation.plies.at(1).comments == Texts{"in"});
  CHECK(main.plies[1].comments == Texts{"23-19 being preferred (by some)"});
  CHECK(main.plies[2].comments == Texts{"Redlostontime.", "after"});
}

TEST_CASE("records are told apart without terminators or line breaks") {
  const Texts expected = {"11-15", "9-13"};
  CHECK(outcomes_of("[A \"1\"] 11-15\n[A \"2\"] 9-13") == expected);
  CHECK(outcomes_of("[A \"1\"] 11-15 0-1[A \"2\"] 9-13") == expected);
  CHECK(outcomes_of("11-15 * 1. 9-13 *") == expected);
  CHECK(outcomes_of("1. 11-15\n\n1. 9-13") == expected);
  CHECK(outcomes_of("1. 11-15\r[A \"2\"]\r9-13") == expected);
  CHECK(outcomes_of("[A \"1\"]\n\n[A \"2\"]\n") == Texts{"", ""});
  CHECK(outcomes_of("[A \"1\"] 11-15 {quoting\n[A \"2\"]\n} 22-18 *") == Texts{"11-15 22-18"});
  CHECK(outcomes_of(" \r\n").empty());
}

TEST_CASE("a bad record is named, and the next one is still read") {
  const std::map<std::string, std::string> cases = {
      {"1. 11-15 22-18\n2. 8-11 *",
       "3: move 2. (ply 3): illegal move '8-11': a jump is compulsory: 15x22"},
      {"11-15 (11-14) *", "2: move 1. (ply 1) of a variation: illegal move '11-14'"},
      {"11-15 {never closed\n", "2: move 1... (ply 2): '{never closed' has no closing '}'"},
      {"11-15 (9-13 *", "has no closing ')'"},
      {"11-15 } *", "closes nothing"},
      {"11-15 better is 22-18 *", "'better is' is not a move"},
      {"11-15 2Z-18 *", "'2Z-18' is not a move"},
      {"11-15 22 18 *", "'22 18' is not a move"},
      {"11-15 22-18 15x22x *", "'x' is not a move"},
      {"32-28 19-23 *", "Black has no piece on 32"},
      {"11 15, 22 18, 15 22, 25 18", "if spaces part its squares"},
      {"11-15   15-22\n22-18   25-18", "run down columns"},
      {"11-15 /FEN \"B:W21:B1\"/ 1-5 *", "sets up a new position"},
      {"34-29 *", "outside 1 to 32"},
      {"c4-d5 *", "light square"},
      {"[Site \"cut\n11-15 *", "2: '[Site \"cut' is not a tag"},
      {"[FEN \"B:W1:B9\"] *", "2: bad FEN"},
      {R"([FEN "B:W21:B9"][FEN "B:W22:B9"] *)", "given twice"},
      {"[FEN \"W:W31-50:B1-20\"]\n[GameType \"20,W,10,10,N2,0\"] 32-28 *",
       "is international draughts"},
      {"[Variant \"Russian\"] c3-d4 *", "is Russian draughts"},
      {"[Variant \"\x01Pool\"] 11-15 *", "is pool checkers"},
      {R"([MaxCapture "1"][FEN "B:W6,8,14,15:B1,3"] 3x12 *)", "the most pieces"},
      {"[FEN \"B:WK32:BK1\"]" + many_times(" 1-5 32-28 5-1 28-32", 2501), "limit of 10000 plies"},
      {"11-15" + many_times("(11-15", 257) + many_times(")", 257), "limit of 256"},
  };
  for (const auto& [text, message] : cases) {
    const Texts outcomes =
        outcomes_of("[Event \"bad\"]\n" + text + "\n[Event \"good\"]\n9-13 {fine} *\n");
    REQUIRE(outcomes.size() == 2);
    CHECK_CONTAINS(outcomes[0], message);
    CHECK(outcomes[1] == "9-13");
  }
  CHECK_CONTAINS(outcome_of("Dear Sir,\nthank you."), "this is not PDN");
}

TEST_CASE("a title above a broken tag stays with that record, which is named once") {
  const Texts outcomes = outcomes_of(
      "Club games\n\nFirst round\n[Black Ann\n{never closed\nmore\n[Event \"b\"]\n11-15 *\n");
  REQUIRE(outcomes.size() == 2);
  CHECK_CONTAINS(outcomes[0], "4: '[Black Ann' is not a tag");
  CHECK(outcomes[1] == "11-15");
}

TEST_CASE("records right at the limits are read") {
  CHECK(outcome_of("11-15" + many_times("(11-15", 256) + many_times(")", 256)) == "11-15");
  const std::string longest = "[FEN \"B:WK32:BK1\"]" + many_times(" 1-5 32-28 5-1 28-32", 2500);
  CHECK(only_entry(longest).record.main.plies.size() == kMaxGamePlies);
}

TEST_CASE("a record past the size limit is skipped") {
  const std::string huge =
      "[Event \"a\"]\n11-15 {" + std::string(kMaxRecordBytes + 200'000, 'a') + "} *\n";
  const std::vector<Entry> entries = read_games(huge + "[Event \"b\"]\n9-13 *");
  REQUIRE(entries.size() == 2);
  CHECK_CONTAINS(entries[0].error->message, "limit of 16 MiB");
  CHECK(entries[1].begin == huge.size());
  CHECK(entries[1].line == 3);
  CHECK(entries[1].record.tag("Event") == "b");
}

TEST_CASE("doubtful results get a warning") {
  const Entry differing = only_entry("[Result \"1-0\"] 11-15 0-1");
  CHECK(differing.record.result == Result::BlackWins);
  CHECK_CONTAINS(differing.warnings.at(0).message, "the moves end in 0-1");
  CHECK_CONTAINS(only_entry("[FEN \"B:W6:B1\"] 1x10 0-1").warnings.at(0).message,
                 "White has no move left");
  CHECK_CONTAINS(only_entry("11-15 White resigns 1-0").warnings.at(0).message, "kept as a comment");
  CHECK(only_entry("[Result \"2-0\"] 11-15 *").warnings.empty());
}

TEST_CASE("a result is read in points or in words") {
  const std::map<std::string, Result> cases = {{"0.5-0.5", Result::Draw},
                                               {"0,5 - 0,5", Result::Draw},
                                               {"Drawn", Result::Draw},
                                               {"1-1", Result::Draw},
                                               {"White wins", Result::WhiteWins},
                                               {"Red won.", Result::BlackWins},
                                               {"black resigns", Result::WhiteWins},
                                               {"1:0", Result::BlackWins},
                                               {"?", Result::Unknown}};
  for (const auto& [text, result] : cases) {
    const Entry entry = only_entry("[Result \"" + text + "\"] 11-15");
    CHECK(entry.record.result == result);
    CHECK(entry.warnings.empty());
  }
  CHECK(only_entry("11-15 0.5-0.5").record.result == Result::Draw);
  const std::string_view differing = "[Result \"White wins\"] 11-15 1-0";
  CHECK(only_entry(differing).record.winner() == Side::White);
  CHECK_CONTAINS(problems_in(differing), "the moves end in 1-0");
  CHECK_CONTAINS(problems_in("[Result \"Ann won\"] 11-15"), "'Ann won', which is not a result");
}

TEST_CASE("players are given by side, whatever their tags are called") {
  const auto winner_of = [](std::string_view tags, std::string_view moves = "11-15 1-0") {
    const Entry entry = only_entry(std::string(tags).append(moves));
    const std::optional<Side> winner = entry.record.winner();
    return entry.error ? entry.error->message : std::string(entry.record.player(winner.value()));
  };
  CHECK(winner_of(R"([Red "Ann"][White "Bob"])") == "Ann");
  CHECK(winner_of(R"([Red "Ann"][Black "Bob"])") == "Bob");
  CHECK(winner_of(R"([Red "Ann"][Black "Bob"][Result "Red wins"])", "11-15") == "Ann");
  CHECK(winner_of(R"([White "Ann"][Black "Bob"])") == "Bob");
  CHECK(winner_of(R"([Site "CuteGames"][white "Ann"][black "Bob"][FEN "startpos"])") == "Ann");
  CHECK(winner_of(R"([Site "CuteGames"][Black "Ann"][White "Bob"])") == "Ann");
  CHECK_CONTAINS(winner_of(R"([White "Ann"][Black "Bob"])", "c3-d4 1-0"),
                 "another kind of draughts");
  CHECK(winner_of(R"([White "Ann"][Black "Bob"][GameType "21"])", "c3-d4 1-0") == "Bob");
}

TEST_CASE("White may move first from the start") {
  const Record record = only_entry("1. 22-18 11-15 2. 18x11 8x15 *").record;
  CHECK(record.start == Position::start().passed());
  CHECK(record.main.plies.size() == 4);
  CHECK_CONTAINS(outcome_of("1115 22-18 *"), "Black has no piece on 22");
}

TEST_CASE("no number and no move passes for something else in silence") {
  CHECK_CONTAINS(problems_in("11-15 ; 22-18 is usual"), "as it follows a ';'");
  CHECK_CONTAINS(problems_in("11-15 # 22-18"), "as it follows a '#'");
  CHECK_CONTAINS(problems_in("11-15 1-0 0-1"), "'0-1' follows the end of the game");
  CHECK_CONTAINS(problems_in("1-0\n11-15"), "'1-0' stands before the moves");
  CHECK_CONTAINS(problems_in("1. 11-15 22-18 7. 15x22"), "'7' is not the next move number");
  CHECK(only_entry("11-15 Played in 1987.").record.main.plies.at(0).comments ==
        Texts{"Played in 1987"});
  CHECK(problems_in("1. 11-15 2. 22-18 3. 15x22 4.").empty());
}

TEST_CASE("a file cut anywhere shows which games are whole") {
  const std::string game =
      "[Event \"a\"]\n[FEN \"B:W6,15,32:B1\"]\n\n1. 1x10x19 {+1.0/9} 32-28 1-0\n\n";
  const std::string file = game + game;
  for (std::size_t cut = game.size() + 1; cut <= file.size(); ++cut) {
    CAPTURE(cut);
    const std::vector<Entry> entries = read_games(file.substr(0, cut));
    REQUIRE(entries.size() == 2);
    CHECK(entries[0].terminated);
    CHECK(entries[0].end == game.size());
    CHECK(entries[1].end == cut);
    CHECK(entries[1].terminated == (cut >= file.size() - 2));
  }
}

}  // namespace kelso::pdn

#include "engine/notation/move_text.hpp"

#include "tests/support/random_positions.hpp"
#include "tests/support/testing.hpp"

namespace kelso::test {
namespace {

// The move as we write it, or the reason that it is refused.
std::string reading_of(std::string_view fen, std::string_view text,
                       CaptureRule rule = CaptureRule::Free) {
  std::string written;
  const std::string error =
      error_from([&] { written = to_text(parse_move(parse_fen(fen), text, rule)); });
  return written.empty() ? error : written;
}

}  // namespace

TEST_CASE("a move is read as people type it") {
  for (const char* text : {"9-13", "09-13", "9x13", "9X13", " 9 - 13 ", "9\u201313"}) {
    CHECK(reading_of("B:W21-32:B1-12", text) == "9-13");
  }
  for (const char* text : {"10x19x26", "10-19-26", "10x26", "10-26", "10\u00D726"}) {
    CHECK(reading_of("B:W15,23:B10", text) == "10x19x26");
  }
  CHECK(reading_of("W:WK14:B10,11,18,19", "14x14") == "14x7x16x23x14");
  CHECK(reading_of("W:WK14:B10,11,18,19", "14x23x16x7x14") == "14x7x16x23x14");
}

TEST_CASE("an exact path wins over a longer jump with the same ends") {
  const char* const fen = "B:W11,18,19,25,26,27:BK15";
  CHECK(reading_of(fen, "15x8") == "15x8");
  CHECK_CONTAINS(reading_of(fen, "15x8", CaptureRule::MostPieces), "takes the most pieces");
}

TEST_CASE("an ambiguous jump is refused with its candidates") {
  CHECK_CONTAINS(reading_of("B:W6,7,14,15:B2", "2x18"), "2x9x18 or 2x11x18");
  CHECK(reading_of("B:W6,7,14,15:B2", "2x11x18") == "2x11x18");
}

TEST_CASE("an illegal move gets its reason") {
  CHECK_CONTAINS(reading_of("B:W21-32:B1-12", "22-18"), "Black has no piece on 22");
  CHECK_CONTAINS(reading_of("B:W21-32:B1-12", "5-9"), "square 9 is occupied");
  CHECK_CONTAINS(reading_of("B:W21-32:B1-12", "9-15"), "cannot reach 15");
  CHECK_CONTAINS(reading_of("B:W21-32:B1-12", "9-13-13"), "illegal move '9-13-13'");
  CHECK_CONTAINS(reading_of("B:W32:B14", "14-10"), "backwards");
  CHECK_CONTAINS(reading_of("B:W15,23:B10", "10-14"), "a jump is compulsory: 10x19x26");
  CHECK_CONTAINS(reading_of("B:W15,23:B10", "10x19"), "must be finished: 10x19x26");
  CHECK_CONTAINS(reading_of("B:W15,23:B10", "10x17x26"), "compulsory");
  CHECK_CONTAINS(reading_of("B:W21:B", "1-5"), "no legal move");
  CHECK_CONTAINS(reading_of("B:W21:B1", "1-33"), "square '33'");
  CHECK_CONTAINS(reading_of("B:W21:B1", "e2e4"), "expected squares such as 11-15");
}

TEST_CASE("every path of a move survives being written and read") {
  for (const Position& position : varied_positions(5, 2000)) {
    for (const Move move : legal_moves(position)) {
      for (const Path& path : paths_of(move)) {
        REQUIRE(parse_move(position, to_text(path, move.is_jump())) == move);
      }
    }
  }
}

}  // namespace kelso::test

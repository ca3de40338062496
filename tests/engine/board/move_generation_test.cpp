#include "engine/board/move_generation.hpp"

#include <algorithm>
#include <map>

#include "tests/support/plain_rules.hpp"
#include "tests/support/random_positions.hpp"
#include "tests/support/testing.hpp"

namespace kelso::test {
namespace {

std::string moves_in(std::string_view fen, CaptureRule rule = CaptureRule::Free) {
  std::string text;
  for (const auto& move : plain_moves(parse_fen(fen), rule)) text += move.first + " ";
  return text;
}

std::vector<PlainMove> generated_moves(const Position& position, CaptureRule rule) {
  std::vector<PlainMove> moves;
  for (const Move move : legal_moves(position, rule)) {
    for (const Path& path : paths_of(move)) {
      moves.emplace_back(to_text(path, move.is_jump()), to_fen(position.after(move)));
    }
  }
  std::ranges::sort(moves);
  return moves;
}

void check_rule(std::string_view fen, std::string_view expected,
                CaptureRule rule = CaptureRule::Free) {
  CAPTURE(fen);
  CHECK(moves_in(fen, rule) == expected);
  CHECK(generated_moves(parse_fen(fen), rule) == plain_moves(parse_fen(fen), rule));
}

}  // namespace

TEST_CASE("the rules of movement") {
  SUBCASE("men step forward and kings both ways") {
    check_rule("B:W32:B14", "14-17 14-18 ");
    check_rule("W:W14:B1", "14-10 14-9 ");
    check_rule("B:W32:BK14", "14-10 14-17 14-18 14-9 ");
  }
  SUBCASE("a man does not jump backwards") {
    check_rule("B:W10:B14", "14-17 14-18 ");
  }
  SUBCASE("a jump is compulsory, but any may be chosen") {
    check_rule("B:W6,16,24:B1,3,11", "11x20x27 1x10 ");
  }
  SUBCASE("the house rule demands the most pieces") {
    check_rule("B:W6,16,24:B1,3,11", "11x20x27 ", CaptureRule::MostPieces);
  }
  SUBCASE("crowning ends the move") {
    check_rule("B:W26,27:B22", "22x31 ");
    check_rule("B:W26,27:BK22", "22x31x24 ");
  }
  SUBCASE("two jumps may share both ends") {
    check_rule("B:W6,7,14,15:B2", "2x11x18 2x9x18 ");
    CHECK(legal_moves(parse_fen("B:W6,7,14,15:B2")).size() == 2);
  }
  SUBCASE("a king may come back to its square by either way round") {
    const Position position = parse_fen("W:WK14:B10,11,18,19");
    check_rule(to_fen(position), "14x23x16x7x14 14x7x16x23x14 ");
    REQUIRE(legal_moves(position).size() == 1);
    CHECK(to_fen(position.after(legal_moves(position).front())) == "B:WK14:B");
  }
  SUBCASE("a blocked side has no move") {
    check_rule("B:W8,11:B4", "");
  }
}

TEST_CASE("the move generator agrees with the plain one") {
  for (const Position& position : varied_positions(1, 4000)) {
    CAPTURE(position);
    for (const CaptureRule rule : {CaptureRule::Free, CaptureRule::MostPieces}) {
      const auto expected = plain_moves(position, rule);
      REQUIRE(generated_moves(position, rule) == expected);
      REQUIRE(legal_paths(position, rule).size() == std::ssize(expected));
      REQUIRE(has_legal_move(position) == !expected.empty());
      if (!must_jump(position)) REQUIRE(count_steps(position) == std::ssize(expected));
    }
  }
}

TEST_CASE("turning the board and swapping the colours gives the same moves") {
  for (const Position& position : varied_positions(2, 3000)) {
    const MoveList mirrored = legal_moves(position.turned());
    REQUIRE(mirrored.size() == legal_moves(position).size());
    for (const Move move : legal_moves(position)) {
      const Move twin(move.from().turned(), move.to().turned(), turned(move.captured()));
      REQUIRE(twin.from().number() == 33 - move.from().number());
      REQUIRE(mirrored.contains(twin));
      REQUIRE(position.turned().after(twin) == position.after(move).turned());
    }
  }
}

TEST_CASE("a key depends on the position alone, and tells positions apart") {
  std::map<Key, Position> seen;
  for (const Position& position : varied_positions(3, 3000)) {
    REQUIRE(position.key() != position.passed().key());
    for (const Move move : legal_moves(position)) {
      const Position next = position.after(move);
      REQUIRE(next.key() == parse_fen(to_fen(next)).key());
      REQUIRE(seen.emplace(next.key(), next).first->second == next);
    }
  }
}

TEST_CASE("no lattice has more paths than a move list allows for") {
  // The four lattices are mirror images of one another, so one stands for all.
  const Bitboard landings = numbered_squares(2, 4, 9, 11, 18, 20, 25, 27);
  const Bitboard crossings = numbered_squares(6, 7, 8, 14, 15, 16, 22, 23, 24);
  int most = 0;
  for (Bitboard kings = landings; kings != 0; kings = (kings - 1) & landings) {
    for (Bitboard victims = crossings; victims != 0; victims = (victims - 1) & crossings) {
      int paths = 0;
      for_each_jump(Position(Side::Black, kings, victims, kings), [&](Move) { ++paths; });
      most = std::max(most, paths);
    }
  }
  CHECK(4 * most <= kMaxMoves);
}

}  // namespace kelso::test

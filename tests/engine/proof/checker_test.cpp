// The proofs here are made from the four-piece tables, without the solver, and are checked with
// fewer pieces.

#include "engine/proof/checker.hpp"

#include <algorithm>
#include <unordered_set>

#include "engine/platform/files.hpp"
#include "engine/proof/proof_file.hpp"
#include "engine/support/text.hpp"
#include "tests/support/random_positions.hpp"
#include "tests/support/testing.hpp"

namespace kelso::proof {
namespace {

// The tables' best move in every position that can arise, be the claim true or not.
Proof proof_by_tables(const Game& game, Side prover, Wdl goal, int table_pieces) {
  Strategy strategy{prover, goal};
  std::unordered_set<Position, PositionHash> seen;
  for (std::vector<Position> waiting{game.position()}; !waiting.empty();) {
    const Position position = waiting.back();
    waiting.pop_back();
    if (position.piece_count() <= table_pieces || !has_legal_move(position)) continue;
    if (!seen.insert(position).second) continue;
    if (position.side_to_move() == prover) {
      const Move best = Tablebase().rank_moves(Game(position))->front().move;
      strategy.moves.emplace(position, best);
      waiting.push_back(position.after(best));
    } else {
      for (const Move move : legal_moves(position)) waiting.push_back(position.after(move));
    }
  }
  return {.game = game, .table_pieces = table_pieces, .strategies = {strategy}};
}

std::string objection_to(const Proof& claimed) {
  return test::error_from([&] { check(claimed, Tablebase()); });
}

std::string objection_to_text(const std::string& text) {
  return test::error_from([&] {
    ProofReader reader(text);
    while (const auto claimed = reader.next()) check(*claimed, Tablebase());
  });
}

// Quiet plies that meet no position twice, and leave Black's two kings a win.
Game after_quiet_plies(Random& random, int plies) {
  const Game start(parse_fen("B:WK32:BK1,K2"));
  Game game = start;
  while (game.plies() < plies) {
    const MoveList moves = game.legal_moves();
    const Move move = moves[random.below(moves.size())];
    game.play(move);
    if (game.occurrences() > 1 || must_jump(game.position())) game.undo();
    if (game.plies() > 0 && random.below(8) == 0) game.undo();
  }
  return game;
}

}  // namespace

TEST_CASE("a proof holds exactly if the tables agree with its claim") {
  Random random(21);
  int held = 0;
  for (int round = 0; round < 40; ++round) {
    const Position position = random_board(random, 2, 1, 0.6);
    const Side prover = random.below(2) == 0 ? Side::Black : Side::White;
    const Wdl value = *Tablebase().value(position);
    Proof claimed = proof_by_tables(Game(position), prover, Wdl::Win, 2 * (round % 2));
    for (const Wdl goal : {Wdl::Win, Wdl::Draw}) {
      CAPTURE(position);
      claimed.strategies[0].goal = goal;
      const bool is_true = (prover == position.side_to_move() ? value : -value) >= goal;
      CHECK((objection_to(claimed) == "no error") == is_true);
      held += is_true ? 1 : 0;
    }
  }
  CHECK(held > 20);
  CHECK(held < 60);
}

TEST_CASE("a proof with a branch missing or a bad move is refused, with the position") {
  Proof whole = proof_by_tables(Game(parse_fen("W:WK14,K19:BK5")), Side::White, Wdl::Win, 2);
  check_and_trim(whole, Tablebase());
  REQUIRE(whole.strategies[0].moves.size() > 3);
  for (const auto& [position, move] : whole.strategies[0].moves) {
    Proof damaged = whole;
    damaged.strategies[0].moves.erase(position);
    CHECK_CONTAINS(objection_to(damaged), to_fen(position) + ": the proof has no move there");
    for (const Move other : legal_moves(position)) {
      if (Tablebase().value(position.after(other)) == Wdl::Loss) continue;
      damaged.strategies[0].moves[position] = other;
      CHECK_CONTAINS(objection_to(damaged), "White's win fails at ");
    }
  }
}

TEST_CASE("endless king moves hold a draw, but prove no win") {
  Proof claimed = proof_by_tables(Game(parse_fen("B:WK32:BK1")), Side::Black, Wdl::Draw, 0);
  CHECK(check(claimed, Tablebase()).table_positions == 0);
  claimed.strategies[0].goal = Wdl::Win;
  CHECK_CONTAINS(objection_to(claimed), "never ends");
}

TEST_CASE("the checker counts quiet plies as the rules do") {
  Random random(80);
  int spoiled = 0;
  for (int plies = 44; plies <= 80; plies += 2) {
    const Game game = after_quiet_plies(random, plies);
    const Outcome outcome = *Tablebase().outcome(game.position());
    if (outcome.value != Wdl::Win) continue;
    const bool in_time = plies + outcome.plies <= kQuietPlyLimit;
    spoiled += in_time ? 0 : 1;
    for (const int pieces : {2, 3}) {
      CAPTURE(plies);
      const Proof win = proof_by_tables(game, Side::Black, Wdl::Win, pieces);
      CHECK((objection_to(win) == "no error") == in_time);
      const Proof draw = proof_by_tables(game, Side::White, Wdl::Draw, pieces);
      CHECK((objection_to(draw) == "no error") == !in_time);
    }
  }
  CHECK(spoiled > 2);
  CHECK(spoiled < 17);
}

TEST_CASE("a win may not pass through a position that has occurred twice") {
  const Position start = parse_fen("B:WK1:BK10,K14");
  const Game game = test::game_of(start, "14-18 1-5 18-14 5-1 14-18 1-5 18-14");
  Proof claimed{.game = game, .strategies = {{Side::White, Wdl::Draw}}};
  claimed.strategies[0].moves.emplace(game.position(), parse_move(game.position(), "5-1"));
  CHECK(objection_to(claimed) == "no error");
  CHECK(objection_to(proof_by_tables(game, Side::Black, Wdl::Win, 3)) != "no error");
  CHECK_CONTAINS(objection_to(proof_by_tables(game, Side::Black, Wdl::Win, 2)), "third time");
  CHECK(objection_to(proof_by_tables(Game(game.position()), Side::Black, Wdl::Win, 2)) ==
        "no error");
}

TEST_CASE("proofs of version 1 are read, checked and written again") {
  const std::string text = read_file(test::data_file("proofs_v1.proof"));
  ProofReader reader(text);
  std::string claims;
  while (const std::optional<Proof> claimed = reader.next()) {
    claims += claim_of(*claimed) + "; ";
    CHECK(objection_to(*claimed) == "no error");
    CHECK_CONTAINS(with_line_feeds(text), to_text(*claimed));
  }
  CHECK(claims == "White wins; draw; Black does not lose; ");
}

TEST_CASE("a proof's lines may end as on any system") {
  const std::string plain = with_line_feeds(read_file(test::data_file("proofs_v1.proof")));
  for (const std::string_view line_end : {"\r", "\r\n"}) {
    std::string text;
    for (const std::string_view line : split(plain, '\n')) text.append(line).append(line_end);
    CHECK(to_text(ProofReader(text).next().value()) == to_text(ProofReader(plain).next().value()));
  }
}

TEST_CASE("a file that is no proof is refused, with the line") {
  const std::string head = "kelso-proof 1\nfen W:W28,32:B18,20\nclaim White wins\ntables 0\n";
  const std::string moves = head + "strategy White\nW:W28,32:B18,20 ";
  for (const auto& [text, objection] : std::vector<std::pair<std::string, std::string>>{
           {"", "line 1: this is not a proof"},
           {"kelso-proof 2\n", "version 1, not '2'"},
           {"kelso-proof 1\nfen W:W33:B1\n", "line 2: "},
           {head, "cut short before 'end'"},
           {head + "strategy Black\nend\n", "line 5: the claim calls for no strategy"},
           {head + "end\n", "fails at W:W28,32:B18,20: the proof has no move there"},
           {moves + "28-23\nend\n", "line 6: W:W28,32:B18,20: "},
           {moves + "28-24\nW:W28,32:B18,20 32-27\nend\n", "line 7: W:W28,32:B18,20: it has a"},
           {moves + "32-27\nend\n", "from W:W28,32:B18,20"},
           {"kelso-proof 1\nfen B:W21,22,23:B1,2\nclaim White wins\ntables 5\nend\n",
            "kelso db build --pieces 5"}}) {
    CHECK_CONTAINS(objection_to_text(text), objection);
  }
}

}  // namespace kelso::proof

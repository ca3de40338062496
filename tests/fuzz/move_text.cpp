#include "engine/notation/move_text.hpp"

#include "engine/notation/fen.hpp"
#include "engine/support/error.hpp"
#include "tests/fuzz/fuzzing.hpp"

// The input is a FEN and a move on two lines. A move that is accepted must be legal, and must
// survive being written and read again.
void kelso::fuzz::try_input(std::string_view input) {
  const std::size_t newline = input.find('\n');
  for (const CaptureRule rule : {CaptureRule::Free, CaptureRule::MostPieces}) {
    Position position{};
    Move move{};
    try {
      position = parse_fen(input.substr(0, newline));
      move = parse_move(position, input.substr(newline + 1), rule);
    } catch (const Error&) {
      continue;
    }
    require(legal_moves(position, rule).contains(move));
    require(parse_move(position, to_text(move), rule) == move);
  }
}

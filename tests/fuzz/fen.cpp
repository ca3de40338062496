#include "engine/notation/fen.hpp"

#include "engine/board/move_generation.hpp"
#include "engine/support/error.hpp"
#include "tests/fuzz/fuzzing.hpp"

// Whatever is accepted must survive being written and read again, and so must its successors.
void kelso::fuzz::try_input(std::string_view input) {
  Position position{};
  try {
    position = parse_fen(input);
  } catch (const Error& error) {
    require(std::string_view(error.what()).find('\n') == std::string_view::npos);
    return;
  }
  require(parse_fen(to_fen(position)) == position);
  for (const Move move : legal_paths(position)) {
    require(parse_fen(to_fen(position.after(move))) == position.after(move));
  }
}

#include "engine/proof/checker.hpp"
#include "engine/proof/proof_file.hpp"
#include "engine/support/error.hpp"
#include "tests/fuzz/fuzzing.hpp"

// Whatever is read must survive being written, and what holds must agree with the tables.
void kelso::fuzz::try_input(std::string_view input) {
  static const Tablebase tablebase;
  try {
    proof::ProofReader reader(input);
    while (const std::optional<proof::Proof> read = reader.next()) {
      const std::string text = to_text(*read);
      require(to_text(*proof::ProofReader(text).next()) == text);
      check(*read, tablebase);
      const Game& game = read->game;
      const std::optional<Wdl> value = tablebase.value(game.position());
      if (!value || game.plies() > 0 || game.capture_rule() != CaptureRule::Free) continue;
      for (const proof::Strategy& strategy : read->strategies) {
        const bool is_to_move = strategy.prover == game.position().side_to_move();
        require((is_to_move ? *value : -*value) >= strategy.goal);
      }
    }
  } catch (const Error& error) {
    require(std::string_view(error.what()).find('\n') == std::string_view::npos);
  }
}

#include "engine/platform/embedded_file.hpp"
#include "engine/practice/puzzle_file.hpp"

KELSO_EMBED_FILE(embedded_puzzles, KELSO_PUZZLES_FILE)

namespace kelso::practice {

std::vector<Exercise> built_in_puzzles() {
  return parse_puzzle_file(embedded_puzzles(), "the built-in puzzles");
}

}  // namespace kelso::practice

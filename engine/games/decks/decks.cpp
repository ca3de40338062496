#include "engine/games/decks/decks.hpp"

#include "engine/games/opening_names.hpp"
#include "engine/platform/embedded_file.hpp"

KELSO_EMBED_FILE(unbalanced_deck, KELSO_DECKS_FOLDER "/unbalanced.txt")

namespace kelso {

std::optional<std::string> built_in_deck(std::string_view name) {
  if (name == "unbalanced") return std::string(unbalanced_deck());
  const std::vector<Opening> openings = labelled_openings(name);
  if (openings.empty()) return std::nullopt;
  std::string lines;
  for (const Opening& opening : openings)
    lines += to_line(opening.game) + " # " + opening.name + '\n';
  return lines;
}

}  // namespace kelso

#pragma once

#include <string>

#include "engine/practice/exercise.hpp"
#include "protocol/cli/common/command_line.hpp"

namespace kelso::cli {

/// Adds `--theme` and `--difficulty`.
inline void add_selection_flags(CommandLine& line, practice::Selection& selection) {
  line.option(
      "--theme NAME", "only puzzles of this theme, such as shot, block, ending or defence",
      [&selection](const std::string& word) { selection.theme = practice::parse_theme(word); });
  line.option("--difficulty N[-M]", "only puzzles of this difficulty, from 1 to 10",
              [&selection](const std::string& word) { selection.set_difficulty(word); });
}

}  // namespace kelso::cli

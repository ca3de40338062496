#pragma once

#include <cstddef>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/practice/exercise.hpp"

// A file of puzzles is a list of FENs, which every reader of games takes. After the line that gives
// the version, each has the goal, the difficulty, the themes and the solution as its label:
//
//     # Kelso puzzles 1
//     W:W27,32:B18,20 # win 1 shot,ending 27-24 20x27 32x14

namespace kelso::practice {

inline constexpr std::size_t kMaxPuzzleFileBytes = std::size_t{64} << 20;

std::string puzzle_file_text(std::span<const Exercise> puzzles);

/// Throws an Error that names `source`, the line and the fault.
std::vector<Exercise> parse_puzzle_file(std::string_view text, std::string_view source);
std::vector<Exercise> read_puzzle_file(const std::filesystem::path& path);

/// The set that comes with Kelso, the easiest first.
std::vector<Exercise> built_in_puzzles();

}  // namespace kelso::practice

#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>

#include "engine/board/position.hpp"
#include "protocol/cli/common/command.hpp"

// For the commands that look a position up. A game or a line of moves stands for its last position.

namespace kelso::cli {

/// Whether there are words, and each is a file or `-`.
bool are_file_names(std::span<const std::string> words);

/// The one position that the words spell, as a FEN, moves or both, or as an opening's name or
/// number. No words mean the start.
Position spelt_position(std::span<const std::string> words);

/// Calls `answer` for each record, with nothing for a bad one, whose fault goes to stderr. A line
/// of standard input is a record, and is answered at once, so that a program can wait for it.
ExitStatus answer_each_record(std::span<const std::string> files,
                              const std::function<void(const std::optional<Position>&)>& answer);

}  // namespace kelso::cli

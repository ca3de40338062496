#pragma once

#include <optional>
#include <string>

#include "engine/practice/exercise.hpp"
#include "protocol/cli/common/command_line.hpp"
#include "protocol/cli/play/terminal_lesson.hpp"

namespace kelso::cli {

/// The flags of `kelso play` that ask for training instead of a game.
class LessonFlags {
 public:
  void add_to(CommandLine& line);

  /// Whether they ask for anything. Flags that do not go together are a UsageError.
  bool replace_game() const;

  std::filesystem::path progress_file() const;

  /// Without `colours`, a game that is retried keeps its own.
  void carry_out(std::optional<play::Colours> colours, bool in_colour,
                 play::Console& console) const;

 private:
  bool wants_puzzles() const;
  bool wants_progress() const;
  void report_progress(play::Console& console) const;

  bool puzzles_ = false;
  bool drills_ = false;
  bool progress_ = false;
  bool force_ = false;
  practice::Selection selection_;
  std::optional<practice::Exercise> drill_;
  std::optional<std::string> puzzle_file_;
  std::optional<std::string> retry_file_;
  std::optional<std::string> export_file_;
  std::optional<std::string> import_file_;
  std::string progress_file_;
};

}  // namespace kelso::cli

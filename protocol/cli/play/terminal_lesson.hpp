#pragma once

#include <filesystem>
#include <span>
#include <string_view>

#include "engine/engine.hpp"
#include "engine/notation/pdn/record.hpp"
#include "engine/practice/coach.hpp"
#include "engine/practice/progress.hpp"
#include "protocol/cli/play/board_view.hpp"
#include "protocol/cli/play/console.hpp"

namespace kelso::play {

struct LessonSetup {
  Colours colours;
  bool in_colour = false;

  /// With none, progress lasts for this run.
  std::filesystem::path progress_file;
};

/// Exercises at the terminal. Each method returns when they are done or the learner leaves.
class TerminalLesson {
 public:
  /// Throws an Error if the file of progress is damaged, and leaves it as it is.
  TerminalLesson(LessonSetup setup, Console& console);

  void solve_puzzles(std::span<const practice::Exercise> puzzles,
                     const practice::Selection& selection);
  void retry_mistakes(const pdn::Record& record);
  void play_drill(const practice::Exercise& drill);
  void choose_drills();

 private:
  void work_through(const practice::Exercise& exercise, std::string_view heading);
  void pass_on_warnings();
  void take_move(practice::Attempt& attempt, std::string_view text);
  void play_move(practice::Attempt& attempt, Move move);
  void show_board(const practice::Attempt& attempt);
  void keep(const practice::Exercise& exercise, bool solved);
  bool wants_another();

  BoardStyle style_;
  std::filesystem::path progress_file_;
  practice::Progress progress_;
  Engine engine_{{.hash_megabytes = 16}};
  Console* console_;
  bool leaving_ = false;
};

}  // namespace kelso::play

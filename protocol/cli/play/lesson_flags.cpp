#include "protocol/cli/play/lesson_flags.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "engine/games/game_files.hpp"
#include "engine/platform/files.hpp"
#include "engine/play/terms.hpp"
#include "engine/practice/drills.hpp"
#include "engine/practice/progress_file.hpp"
#include "engine/practice/puzzle_file.hpp"
#include "protocol/cli/common/destination.hpp"
#include "protocol/cli/common/puzzle_flags.hpp"

namespace kelso::cli {
namespace {

pdn::Record last_game_in(const std::string& file) {
  GameFiles files({file});
  std::optional<pdn::Entry> last;
  while (std::optional<pdn::Entry> entry = files.next()) last = std::move(entry);
  if (!last) throw Error("there is no game").at(file);
  if (last->error) throw Error(last->error->kind, last->describe(file, *last->error));
  return std::move(last->record);
}

}  // namespace

void LessonFlags::add_to(CommandLine& line) {
  const auto file = [&line](std::string_view name, std::string_view help,
                            std::optional<std::string>& value) {
    line.option(name, help, [&value](const std::string& word) { value = word; });
  };
  line.flag("--puzzles", "solve puzzles that suit your progress", puzzles_);
  file("--puzzle-file FILE", "solve the puzzles that 'kelso puzzles' wrote to FILE", puzzle_file_);
  add_selection_flags(line, selection_);
  file("--retry FILE", "retry your mistakes in FILE's last game", retry_file_);
  line.flag("--drills", "choose among the standard endings", drills_);
  line.option("--drill NAME", "play one of them, such as 'first position'",
              [this](const std::string& word) { drill_ = practice::find_drill(word); });
  line.flag("--progress", "show your progress in all of these", progress_);
  file("--export-progress FILE", "write it to FILE, or - for standard output", export_file_);
  file("--import-progress FILE", "add what was exported, here or from the board", import_file_);
  line.text("--progress-file FILE", "where it is kept (default: in your data folder)",
            progress_file_);
  add_force_flag(line, force_);
}

bool LessonFlags::wants_puzzles() const {
  return puzzles_ || puzzle_file_ || selection_ != practice::Selection();
}

bool LessonFlags::wants_progress() const {
  return progress_ || export_file_ || import_file_;
}

bool LessonFlags::replace_game() const {
  const auto wishes = std::ranges::count(
      std::array{wants_puzzles(), retry_file_.has_value(), drills_ || drill_, wants_progress()},
      true);
  if (wishes > 1) throw UsageError("ask for only one of puzzles, --retry, drills and progress");
  if (retry_file_ == "-") throw UsageError("--retry needs a file");
  if (force_ && !export_file_) throw UsageError("--force goes with --export-progress");
  return wishes == 1;
}

std::filesystem::path LessonFlags::progress_file() const {
  return progress_file_.empty() ? practice::default_progress_file()
                                : path_from_text(progress_file_);
}

void LessonFlags::carry_out(std::optional<play::Colours> colours, bool in_colour,
                            play::Console& console) const {
  if (wants_progress()) return report_progress(console);
  std::optional<pdn::Record> game;
  if (retry_file_) game = last_game_in(*retry_file_);
  play::TerminalLesson lesson({colours.value_or(game ? play::colours_of(*game) : play::Colours()),
                               in_colour, progress_file()},
                              console);
  if (game) return lesson.retry_mistakes(*game);
  if (drill_) return lesson.play_drill(*drill_);
  if (drills_) return lesson.choose_drills();
  lesson.solve_puzzles(puzzle_file_ ? practice::read_puzzle_file(path_from_text(*puzzle_file_))
                                    : practice::built_in_puzzles(),
                       selection_);
}

void LessonFlags::report_progress(play::Console& console) const {
  std::optional<Destination> exported;
  if (export_file_) exported.emplace(*export_file_, Replacing{.force = force_});
  practice::Progress progress = practice::read_progress(progress_file());
  if (import_file_) {
    if (progress_file().empty()) throw Error("you have no data folder: give --progress-file");
    const std::string text = read_file(path_from_text(*import_file_), practice::kMaxProgressBytes);
    progress = practice::update_progress(
        progress_file(), [&](practice::Progress& stored) { stored.merge(text, *import_file_); });
  }
  if (exported) {
    exported->write(progress.text());
    exported->commit();
  }
  if (export_file_ != "-") console.say(progress.summary());
}

}  // namespace kelso::cli

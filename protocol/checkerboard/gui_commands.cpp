#include <utility>

#include <fmt/format.h>

#include "engine/endgame/tablebase.hpp"
#include "engine/notation/fen.hpp"
#include "engine/notation/square_text.hpp"
#include "engine/platform/files.hpp"
#include "engine/platform/resources.hpp"
#include "engine/support/error.hpp"
#include "engine/support/version.hpp"
#include "protocol/checkerboard/gui_engine.hpp"
#include "protocol/checkerboard/history.hpp"
#include "protocol/checkerboard/settings_file.hpp"
#include "protocol/text/session/first_word.hpp"

// The half of GuiEngine that answers commands and keeps the settings.

namespace kelso::checkerboard {
namespace {

std::string report_on(const Tablebase& tablebase) {
  if (const auto warnings = tablebase.warnings(); !warnings.empty()) return warnings.front();
  if (!tablebase.is_foreign() && tablebase.complete_pieces() < tablebase.max_pieces()) {
    return fmt::format(
        "Found some tables of up to {} pieces, and all of up to {}. 'kelso db verify' names the "
        "missing files.",
        tablebase.max_pieces(), tablebase.complete_pieces());
  }
  if (tablebase.max_pieces() > Tablebase().max_pieces()) {
    return fmt::format("Found tables of up to {} pieces.", tablebase.max_pieces());
  }
  return "No tables are here. Four pieces are built in, and 'kelso db build' makes more.";
}

// The GUI shows this in a box, so a bad folder is an answer too.
std::string tablebase_folder_report(std::string_view path) {
  try {
    return report_on(Tablebase(path_from_text(path)));
  } catch (const Error& error) {
    return error.what();
  }
}

}  // namespace

GuiEngine::GuiEngine(std::filesystem::path settings_file, std::filesystem::path library_folder)
    : settings_file_(std::move(settings_file)),
      library_folder_(std::move(library_folder)),
      engine_(Preferences().engine_settings()) {
  load_preferences();
}

GuiEngine::Reply GuiEngine::command(std::string_view line) {
  const std::string verb = first_word(line);
  const std::string_view rest = after_first_word(line);
  try {
    if (verb == "name") return {true, engine_name()};
    if (verb == "help") return {true, "kelso.txt"};
    if (verb == "about") {
      return {true,
              fmt::format("Kelso {} ({})\nAn engine for American checkers\nby the Kelso authors",
                          version(), to_text(best_kernel()))};
    }
    if (verb == "staticevaluation") return {true, static_evaluation(rest)};
    if (verb == "set") return {true, set(first_word(rest), after_first_word(rest))};
    if (verb == "get") {
      if (const auto value = get(first_word(rest))) return {true, *value};
    }
    return {false, "?"};
  } catch (const std::exception& error) {
    return {false, fmt::format("error: {}", error.what())};
  }
}

// The GUI heads an analysed game with the name, and a level may have been set long ago.
std::string GuiEngine::engine_name() {
  const std::scoped_lock lock(state_mutex_);
  const int level = wanted_.engine_settings().skill_level;
  return fmt::format("Kelso {}{}", version(),
                     level < kFullSkill ? fmt::format(" level {}", level) : "");
}

std::optional<std::string> GuiEngine::get(const std::string& name) {
  if (name == "protocolversion") return "2";
  if (name == "gametype") return "21";
  if (name == kCommandSizeQuery) return "65536";
  if (name == "cpus") return std::to_string(core_count());
  const std::scoped_lock lock(state_mutex_);
  return wanted_.get(name);
}

std::string GuiEngine::set(const std::string& name, std::string_view value) {
  if (name == "check_wld_dir") return tablebase_folder_report(value);
  if (name == "gametype") {
    if (value != "21") throw Error("Kelso plays only game type 21, American checkers");
    return "gametype is 21";
  }
  if (name == "clear_hash") {
    const std::unique_lock idle(engine_mutex_, std::try_to_lock);
    if (!idle) throw Error("the transposition table cannot be cleared during a search");
    engine_.new_game();
    return "the transposition table is clear";
  }

  const std::scoped_lock lock(state_mutex_);
  if (name != "gamehist") return change_preference(name, value);
  history_.reset();
  history_ = read_history(value);
  return {};
}

// The caller holds state_mutex_.
std::string GuiEngine::change_preference(const std::string& name, std::string_view value) {
  const std::unique_lock idle(engine_mutex_, std::try_to_lock);
  if (idle) {
    apply_waiting_changes();
    try {
      apply({name, std::string(value)});
    } catch (const std::exception& error) {
      // The GUI's dialogs show no replies.
      warn(error.what());
      throw;
    }
    wanted_ = applied_;
  } else {
    wanted_.set(name, value);
    unapplied_.emplace_back(name, value);
  }
  save({name, std::string(value)});
  return fmt::format("{} is {}{}", name, wanted_.get(name).value_or(""),
                     idle ? "" : " from the next move");
}

// The caller holds both mutexes, here and below.
void GuiEngine::apply(const Preferences::Entry& change) {
  Preferences changed = applied_;
  changed.set(change.first, change.second);
  engine_.configure(changed.engine_settings(library_folder_));
  applied_ = changed;
}

bool GuiEngine::try_to_apply(const Preferences::Entry& change) {
  try {
    apply(change);
    return true;
  } catch (const std::exception& error) {
    warn(error.what());
    return false;
  }
}

// These were saved when they came, in case the GUI is closed before the next move.
void GuiEngine::apply_waiting_changes() {
  const std::vector<Preferences::Entry> changes = std::exchange(unapplied_, {});
  for (const Preferences::Entry& change : changes) try_to_apply(change);
  for (const auto& [name, value] : changes) {
    if (const auto kept = applied_.get(name); kept != wanted_.get(name)) save({name, *kept});
  }
  wanted_ = applied_;
}

std::string GuiEngine::static_evaluation(std::string_view fen) {
  const Position position = parse_fen(fen);
  std::unique_lock lock(state_mutex_);
  // The engine may be searching, so a small one like it answers.
  Settings settings = applied_.engine_settings(library_folder_);
  lock.unlock();
  settings.hash_megabytes = settings.threads = 1;
  settings.endgame_pieces = 0;
  return fmt::format("value={} for {}, where a man is about 100",
                     Engine(settings).evaluate(position).value(), to_text(position.side_to_move()));
}

// One at a time, so that a folder which has gone costs only its own setting.
void GuiEngine::load_preferences() {
  try {
    for (const Preferences::Entry& entry : read_settings(settings_file_)) try_to_apply(entry);
  } catch (const Error& error) {
    warn(error.what());
  }
  wanted_ = applied_;
}

void GuiEngine::save(const Preferences::Entry& change) {
  if (settings_file_.empty()) return;
  try {
    save_setting(settings_file_, change);
  } catch (const std::exception& error) {
    warn(fmt::format("the settings will not last: {}", error.what()));
  }
}

}  // namespace kelso::checkerboard

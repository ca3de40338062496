#pragma once

#include <filesystem>
#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/engine.hpp"
#include "protocol/checkerboard/interface.hpp"
#include "protocol/checkerboard/preferences.hpp"
#include "protocol/checkerboard/watched_thread.hpp"

namespace kelso::checkerboard {

/// The limits that CheckerBoard's arguments ask for.
SearchLimits limits_for(const Timing& timing, const Settings& settings);

/// Kelso as a CheckerBoard engine: all that is behind the library's two exports. Any thread may
/// call it, and a command does not wait for a search.
class GuiEngine {
 public:
  /// Settings are kept in `settings_file`, unless that is empty. A file that is set by its bare
  /// name is looked for in `library_folder`.
  explicit GuiEngine(std::filesystem::path settings_file,
                     std::filesystem::path library_folder = {});

  struct Reply {
    bool handled;
    std::string text;  ///< In UTF-8.
  };

  /// `enginecommand`. A refused command is not handled, and its reply says why.
  Reply command(std::string_view line);

  /// `getmove`. Only the calling thread touches the GUI's memory, and it needs little stack. Throws
  /// an Error, and leaves the board alone, if the position is impossible.
  Claim get_move(Board& board, int colour, const Timing& timing, char* status, int& play_now,
                 MoveRecord& move);

 private:
  std::string engine_name();
  std::optional<std::string> get(const std::string& name);
  std::string set(const std::string& name, std::string_view value);
  std::string change_preference(const std::string& name, std::string_view value);
  std::string static_evaluation(std::string_view fen);
  void apply(const Preferences::Entry& change);
  bool try_to_apply(const Preferences::Entry& change);
  void apply_waiting_changes();
  void load_preferences();
  void save(const Preferences::Entry& change);

  // The search so far, and what goes before it in the status line.
  struct Progress {
    SearchResult result;
    std::string preface;
  };
  using Keep = std::function<void(const Progress&)>;

  Game prepare_search(const Position& position);
  Progress think(const Game& game, const SearchLimits& limits, char* status, int& play_now);
  void search(const Game& game, const SearchLimits& limits, const SearchControl& control,
              const Keep& keep);
  void solve(const Game& game, SearchLimits limits, const SearchControl& control, const Keep& keep);
  int level_under(const SearchLimits& limits) const;
  std::string take_warning();
  void warn(std::string text);

  const std::filesystem::path settings_file_;
  const std::filesystem::path library_folder_;

  std::mutex engine_mutex_;  // Held through a search. Never waited for under state_mutex_.
  Engine engine_;
  WatchedThread thread_;

  std::mutex state_mutex_;
  Preferences wanted_;
  Preferences applied_;
  std::vector<Preferences::Entry> unapplied_;  // Changes that wait for the engine to be idle.
  std::optional<Game> history_;
  std::vector<std::string> warnings_;  // For the status line after each search, one at a time.
};

}  // namespace kelso::checkerboard

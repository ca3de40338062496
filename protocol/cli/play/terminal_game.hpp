#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "engine/engine.hpp"
#include "engine/play/casual_game.hpp"
#include "engine/play/saved_games.hpp"
#include "engine/play/terms.hpp"
#include "protocol/cli/common/signals.hpp"
#include "protocol/cli/play/board_view.hpp"
#include "protocol/cli/play/console.hpp"

namespace kelso::play {

/// The file for the game, of which Ctrl-C leaves no draft behind.
struct SaveFile {
  explicit SaveFile(std::filesystem::path path)
      : games(std::move(path)), cleanup(games.draft_path()) {}

  SavedGames games;
  cli::RemovedOnSignal cleanup;
};

struct GameSetup {
  pdn::Record record;
  Terms terms;
  std::unique_ptr<SaveFile> file;
  Milliseconds move_time{1000};
  std::string book_file;
  int seed = 0;
  bool in_colour = false;
};

/// One game at the terminal: it takes the players' moves and commands, and answers for the engine.
class TerminalGame {
 public:
  TerminalGame(GameSetup setup, Console& console);

  /// Plays until the game ends or the players leave. Throws an Error if the game could not be saved
  /// at the start or at the end; in between, it only says so.
  void play();

  const CasualGame& game() const { return game_; }

 private:
  struct PlayerCommand {
    std::string_view name;
    std::string_view help;
    void (TerminalGame::*carry_out)();
  };
  static std::span<const PlayerCommand> commands();

  Side mover() const { return game_.mover(); }
  std::string_view name_of(Side side) const { return game_.terms().colours.name_of(side); }

  void introduce();
  void take_engine_turn();
  void take_line(std::string_view line);
  void take_move(std::string_view text);
  void make_move(Move move);
  void announce_ending();
  void autosave();

  void show_board();
  void show_fen();
  void show_help();
  void show_hint();
  void show_moves();
  void show_rules();
  void show_score();
  void flip();
  void undo();
  void save();
  void offer_draw();
  void resign();
  void quit() { leaving_ = true; }

  CasualGame game_;
  BoardStyle style_;
  std::unique_ptr<SaveFile> file_;
  Milliseconds move_time_;
  Engine engine_;
  Console* console_;
  std::string argument_;  // What follows the name of the command being carried out.
  bool leaving_ = false;
};

}  // namespace kelso::play

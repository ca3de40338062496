#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "engine/board/game.hpp"
#include "engine/endgame/tablebase.hpp"
#include "engine/search/control.hpp"
#include "engine/search/limits.hpp"
#include "engine/search/result.hpp"
#include "engine/settings.hpp"

namespace kelso {

class Book;
struct SearchTuning;

/// The one entry point for every front end. Engines are independent, so a process may have many.
/// Each is used by one thread at a time; other threads reach a search through its SearchControl.
///
///     Engine engine;
///     Game game(parse_fen("B:W18,26,27:B6,10,11"));
///     SearchResult result = engine.search(game, {.move_time = Milliseconds(100)});
class Engine {
 public:
  explicit Engine(const Settings& settings = {});

  /// Shares the tables that `settings` names with an engine that has them open already.
  Engine(const Settings& settings, const Tablebase& tablebase);

  Engine(Engine&& other) noexcept;
  Engine& operator=(Engine&& other) noexcept;
  ~Engine();

  const Settings& settings() const;

  /// Applies all of `settings`, or throws an Error and changes nothing.
  void configure(const Settings& settings);

  /// Sets one of all_options() from text, or throws an Error and changes nothing.
  void set_option(std::string_view name, std::string_view value = {});

  /// Forgets all that earlier searches learned, so that the next is as on a new engine. The first
  /// call also makes the hash ready for timed play; later ones take microseconds after small
  /// searches.
  void new_game();

  /// Searches the game's current position on the calling thread. A position that is drawn by rule
  /// still gets a move.
  SearchResult search(const Game& game, const SearchLimits& limits,
                      const SearchControl& control = {}, const ProgressCallback& on_progress = {});

  /// Trouble that did not stop the engine, such as a damaged tablebase file, since the last call.
  std::vector<std::string> take_warnings();

  /// The evaluation alone, which does not see pending jumps.
  Score evaluate(const Position& position) const;

  /// Plays from `book`, when OwnBook is on, until BookFile next changes.
  void use_book(const Book& book);

  /// Every move that the book lists here, best first, with its value. None if OwnBook is off.
  std::vector<Line> book_lines(const Game& game) const;

  /// The tablebase that the settings name, valid until they change. The search probes it with up to
  /// Settings::endgame_pieces.
  const Tablebase& tablebase() const;

  /// For Kelso's own tuner: searches with other numbers. Not part of the public interface.
  void tune(const SearchTuning& tuning);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace kelso

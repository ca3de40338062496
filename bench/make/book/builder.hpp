#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "bench/make/book/played_games.hpp"
#include "engine/board/game.hpp"
#include "engine/book/entries.hpp"
#include "engine/settings.hpp"

namespace kelso::book {

/// What a book is to cover.
struct Repertoire {
  /// The book grows from each by drop-out expansion, and from the positions on the way to it.
  std::vector<Game> openings;

  /// Each gets a good move. See PlayCounts.
  std::vector<Position> played;

  /// Each is searched from its end back to its start, and the book then grows from the position
  /// before the losing move as from an opening.
  std::vector<LostGame> lost;
};

struct BuildSettings {
  /// For each opening, with those of earlier builds counted.
  int searches = 100;

  /// For the first search of a position. Those for its other moves get half. A position that
  /// an earlier build gave fewer is searched again.
  std::uint64_t nodes = 1'000'000;

  /// Whether to do so too where the nodes are not on record, and so may have been more.
  bool deepen_unrecorded = false;

  /// In hundredths of a man: see likeliest_exit(). Searches spent with another do not count.
  std::uint16_t width = 6;

  int threads = 1;
  Settings engine;
  std::optional<std::chrono::seconds> save_interval = std::chrono::seconds(30);
};

/// No two of these are ever called at once.
struct BuildClient {
  /// Called at each save interval and at the end, also after a stop or a failure, if the book has
  /// changed.
  std::function<void(const Entries&)> save;

  /// Called before each search, with the share of the work that is done. Returning false stops the
  /// build, once the searches that are under way have ended.
  std::function<bool(double share, const Entries&)> on_progress;
};

struct BuildResult {
  Entries book;
  bool is_finished;  ///< False if the build was stopped.
};

/// With one thread, the same arguments give the same book.
BuildResult build(Entries book, const Repertoire& repertoire, const BuildSettings& settings,
                  const BuildClient& client);

}  // namespace kelso::book

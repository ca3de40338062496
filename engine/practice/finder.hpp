#pragma once

// Finding puzzles in games.
//
//     PuzzleFinder finder(Settings(), {});
//     finder.add(records);
//     const std::string text = puzzle_file_text(finder.puzzles());

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "engine/engine.hpp"
#include "engine/notation/pdn/record.hpp"
#include "engine/practice/exercise.hpp"

namespace kelso::practice {

inline constexpr std::uint64_t kDefaultCheckNodes = 1'000'000;
inline constexpr int kFinderHashMegabytes = 16;

struct FinderSettings {
  /// For the check of each choice. A 500th of it goes to every position of every game.
  std::uint64_t nodes = kDefaultCheckNodes;
  Selection selection;

  /// For an even set: the most wins of each difficulty. A quarter as many draws are kept.
  std::optional<int> quota;
  int threads = 1;
};

/// Collects the positions in which exactly one move wins or saves the draw. A solution goes on for
/// as long as that holds at each of the solver's turns. The same records, added in the same
/// batches, give the same puzzles on any number of threads.
class PuzzleFinder {
 public:
  PuzzleFinder(const Settings& engine_settings, const FinderSettings& settings);

  /// Looks through the main lines, under the standard rules. Once `wants_stop`, which any thread
  /// may call, says so, it keeps the puzzles that were checked by then.
  void add(std::span<const pdn::Record> records, const std::function<bool()>& wants_stop = {});

  /// The easiest first. No position is there twice, even with the colours reversed.
  std::vector<Exercise> puzzles() const;
  std::size_t size() const { return puzzles_.size(); }

  /// As Engine::take_warnings().
  std::vector<std::string> take_warnings() { return workers_.front().strong.take_warnings(); }

 private:
  struct Worker {
    Engine strong;
    Engine plain;  // With no network and no tables, to tell how hard a move is to see.
  };

  std::vector<Exercise> look_through(Worker& worker, const pdn::Record& record,
                                     const SearchControl& control) const;
  bool is_wanted(const Exercise& puzzle) const;

  FinderSettings settings_;
  std::vector<Worker> workers_;
  std::vector<Exercise> puzzles_;
  std::set<Key> used_;
  std::map<std::pair<Wdl, int>, int> kept_;  // By goal and difficulty.
};

}  // namespace kelso::practice

#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/search/result.hpp"
#include "engine/search/shared_search.hpp"
#include "engine/search/tree_search.hpp"

namespace kelso {

/// One thread's search of the root, one ply deeper each time.
class IterativeDeepening {
 public:
  /// Finds exact scores for the best `line_count` of `moves` (MultiPV), which must not be empty.
  IterativeDeepening(SharedSearch& shared, TreeSearch& tree, std::span<const Move> moves,
                     int line_count);

  /// Searches until a limit is reached, and calls `on_progress` whenever the lines have changed.
  void lead(const ProgressCallback& on_progress);

  /// Searches until the leader has finished, only to fill the transposition table for it.
  void help(int helper_number);

  SearchResult result() const;

 private:
  struct RootMove {
    Line line;
    std::uint64_t nodes = 0;
  };

  void note_iteration(Depth depth);
  bool iterate(Depth depth);
  bool settle_line(int rank, Depth depth);
  std::optional<Score> search_from(int rank, Window window, Depth depth);
  bool has_thought_enough() const;

  SharedSearch& shared_;
  TreeSearch& tree_;
  std::vector<RootMove> moves_;  // The best first.
  int line_count_;

  std::vector<Line> lines_;      // As last reported.
  TimeManager::Iteration last_;  // The last one that was completed.
};

}  // namespace kelso

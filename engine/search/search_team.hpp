#pragma once

#include <memory>
#include <span>
#include <vector>

#include "engine/search/result.hpp"
#include "engine/search/shared_search.hpp"
#include "engine/search/tree_search.hpp"

namespace kelso {

/// The threads of a search. All of them search the whole tree and meet only in the transposition
/// table (lazy SMP). The caller's thread leads, and the others live only while it searches.
class SearchTeam {
 public:
  SearchTeam() { resize(1); }

  void resize(int threads);
  void forget();

  SearchResult search(SharedSearch& shared, std::span<const Move> moves, int line_count,
                      const ProgressCallback& on_progress);

 private:
  std::vector<std::unique_ptr<TreeSearch>> trees_;
};

}  // namespace kelso

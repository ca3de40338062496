#pragma once

#include <map>
#include <mutex>
#include <set>
#include <vector>

#include "bench/make/tables/build_folder.hpp"

namespace kelso::endgame {

/// Keeps each work file just as long as a slice needs it. All of them together would fill 220 GB.
/// Any thread may call.
class WorkKeeper {
 public:
  /// `whole` has every slice that will ever want the work files of any slice in it. Those of other
  /// slices are kept. `planned` are to be solved, even if their files look finished.
  WorkKeeper(const BuildFolder& build_folder, const std::vector<Slice>& whole,
             const std::vector<Slice>& planned);

  /// The slice's work files that are wanted and are not there.
  std::vector<WorkFile> lacking(const Slice& slice);

  /// Removes the work files that the slice was the last to need.
  void finish(const Slice& slice);

  /// The most that the work files and the finished ones will add to the disk, in bytes.
  std::uint64_t peak_disk(const std::vector<Slice>& planned) const;

 private:
  bool is_wanted(const WorkFile& file);

  const BuildFolder& build_folder_;
  std::set<Slice> whole_;
  std::mutex mutex_;
  std::map<WorkFile, std::vector<Slice>> users_;  // Those known to be done are dropped.
  std::set<Slice> to_solve_again_;
};

}  // namespace kelso::endgame

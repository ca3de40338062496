#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "bench/make/tables/work_keeper.hpp"

namespace kelso::endgame {

/// Tells the fraction done of a whole plan, and a slice that is in hand. Any thread may call.
using PlanProgress = std::function<void(double, const Slice&)>;

/// The slices to solve so as to reach some goals: those, and the dependencies whose work files are
/// missing.
class Plan {
 public:
  using Job = std::function<void(const Slice&, const std::function<void(double)>& on_progress)>;

  /// The work files of the slices in `whole` are removed as soon as none of those needs them.
  Plan(const BuildFolder& build_folder, const std::vector<Slice>& goals,
       const std::vector<Slice>& whole = {}, const SolveOptions& options = {});

  /// Each after its dependencies.
  const std::vector<Slice>& slices() const { return slices_; }

  /// Upper estimates, in bytes. The work files are among the disk's. The largest slices wait for
  /// each other, so the memory grows with the threads only by a share for each.
  std::uint64_t disk() const { return keeper_->peak_disk(slices_); }
  std::uint64_t memory(int threads) const;

  /// The work files that the job for this slice has to write.
  std::vector<WorkFile> work_to_write(const Slice& slice) const { return keeper_->lacking(slice); }

  /// Does `job` for each slice, after those of its dependencies. The first exception stops the run
  /// once the jobs in hand are done, and is thrown again.
  void run(int threads, const Job& job, const PlanProgress& on_progress) const;

 private:
  std::vector<Slice> slices_;
  std::vector<std::uint64_t> memory_;  // For each slice.
  std::unique_ptr<WorkKeeper> keeper_;
};

}  // namespace kelso::endgame

#include "bench/make/tables/plan.hpp"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <exception>
#include <map>
#include <mutex>
#include <numeric>
#include <optional>
#include <thread>

#include "engine/support/error.hpp"

namespace kelso::endgame {
namespace {

// Hands out slices as their dependencies are done and their memory is free. The libraries of task
// graphs would each be a new dependency, for these few lines.
class SliceQueue {
 public:
  SliceQueue(const std::vector<Slice>& slices, const std::vector<std::uint64_t>& memory,
             std::uint64_t free_memory)
      : dependents_(slices.size()),
        waiting_for_(slices.size()),
        left_(slices.size()),
        memory_(memory),
        free_memory_(free_memory) {
    std::map<Slice, std::size_t> earlier;
    for (std::size_t at = 0; at < slices.size(); ++at) {
      for (const Slice& dependency : slices[at].dependencies()) {
        const auto found = earlier.find(dependency);
        if (found == earlier.end()) continue;
        dependents_[found->second].push_back(at);
        ++waiting_for_[at];
      }
      if (waiting_for_[at] == 0) ready_.insert(at);
      earlier.emplace(slices[at], at);
    }
  }

  /// Waits for a slice, and gives nothing when the run is over.
  std::optional<std::size_t> take() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] {
      return failure_ || left_ == 0 ||
             (!ready_.empty() && memory_[*ready_.begin()] <= free_memory_);
    });
    if (failure_ || left_ == 0) return std::nullopt;
    free_memory_ -= memory_[*ready_.begin()];
    return ready_.extract(ready_.begin()).value();
  }

  void finish(std::size_t at) {
    const std::scoped_lock lock(mutex_);
    --left_;
    free_memory_ += memory_[at];
    for (const std::size_t dependent : dependents_[at]) {
      if (--waiting_for_[dependent] == 0) ready_.insert(dependent);
    }
    changed_.notify_all();
  }

  void fail(const std::exception_ptr& failure) {
    const std::scoped_lock lock(mutex_);
    if (!failure_) failure_ = failure;
    changed_.notify_all();
  }

  void throw_any_failure() const {
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<std::vector<std::size_t>> dependents_;
  std::vector<int> waiting_for_;
  std::set<std::size_t> ready_;
  std::size_t left_;
  const std::vector<std::uint64_t>& memory_;
  std::uint64_t free_memory_;
  std::exception_ptr failure_;
};

}  // namespace

Plan::Plan(const BuildFolder& build_folder, const std::vector<Slice>& goals,
           const std::vector<Slice>& whole, const SolveOptions& options) {
  std::set<Slice> chosen(goals.begin(), goals.end());
  std::set<WorkFile> seen;
  for (std::vector<Slice> waiting(chosen.begin(), chosen.end()); !waiting.empty();) {
    const Slice slice = waiting.back();
    waiting.pop_back();
    slices_.push_back(slice);
    for (const WorkFile& file : work_needed_by(slice)) {
      if (chosen.contains(file.slice) || !seen.insert(file).second || build_folder.has(file))
        continue;
      chosen.insert(waiting.emplace_back(file.slice));
    }
  }
  std::ranges::sort(slices_, is_solved_before);
  for (const Slice& slice : slices_) memory_.push_back(memory_to_solve(slice, options));
  keeper_ = std::make_unique<WorkKeeper>(build_folder, whole, slices_);
}

std::uint64_t Plan::memory(int threads) const {
  constexpr std::uint64_t kShareOfAThread = 3'000'000'000;
  std::vector<std::uint64_t> largest(std::min<std::size_t>(threads, memory_.size()));
  std::ranges::partial_sort_copy(memory_, largest, std::greater{});
  if (largest.empty()) return 0;
  const std::uint64_t all = std::accumulate(largest.begin(), largest.end(), std::uint64_t{0});
  return std::min(all, std::max(largest.front(), kShareOfAThread * threads));
}

void Plan::run(int threads, const Job& job, const PlanProgress& on_progress) const {
  double all = 0;
  for (const Slice& slice : slices_) all += static_cast<double>(slice.size());
  std::atomic<double> done = 0;
  SliceQueue queue(slices_, memory_, memory(threads));

  const auto do_job = [&](const Slice& slice) {
    const double share = static_cast<double>(slice.size()) / all;
    double reported = 0;
    const auto report = [&](double fraction) {
      on_progress(done += share * (fraction - reported), slice);
      reported = fraction;
    };
    try {
      job(slice, report);
    } catch (const std::bad_alloc&) {
      throw Error(ErrorKind::Resources, "there is not enough memory to solve " + slice.name());
    }
    keeper_->finish(slice);
    report(1);
  };
  const auto work = [&] {
    try {
      while (const std::optional<std::size_t> next = queue.take()) {
        do_job(slices_[*next]);
        queue.finish(*next);
      }
    } catch (...) {
      queue.fail(std::current_exception());
    }
  };
  {
    std::vector<std::jthread> helpers;
    for (int helper = 1; helper < std::min<std::ptrdiff_t>(threads, std::ssize(slices_));
         ++helper) {
      helpers.emplace_back(work);
    }
    work();
  }
  queue.throw_any_failure();
}

}  // namespace kelso::endgame

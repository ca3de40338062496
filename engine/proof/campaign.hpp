#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <functional>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

#include "engine/proof/assessor.hpp"
#include "engine/proof/solver.hpp"
#include "engine/search/transposition_table.hpp"

namespace kelso::proof {

/// The claims whose proof would raise the lower bound of the root's value, or lower the upper one.
std::array<Claim, 4> claims_of(Side mover);

/// The bounds and the move that are proved for the assessor's game, which must not be over.
Finding read_finding(Assessor& assessor);

/// Whether the bounds answer what `limits` asks.
bool answers(const Finding& finding, const SolverLimits& limits);

/// One call of Solver::solve: it shares the threads among the claims that are open.
class Campaign {
 public:
  struct Means {
    const Game& game;
    const Terms& terms;
    NodeTable& table;
    TranspositionTable& estimates;
    std::function<Estimator()> make_estimator;
    std::function<SearchResult(const SearchLimits&)> guide;  ///< Searches the root.
    int threads;
    std::size_t stack_bytes;  ///< For all threads together.
  };

  Campaign(Means means, const SolverLimits& limits, const SearchControl& control);

  Finding run(const FindingCallback& on_progress);

 private:
  enum class Method : std::uint8_t { Numbers, NumbersByCount, AlphaBeta };

  struct Task {
    Claim claim;
    Method method;
    double due = 0;
  };
  class Worker;

  void start_helpers(std::vector<std::jthread>& helpers);
  void consult_guide();
  Halt reason_to_halt() const;
  Milliseconds elapsed() const;

  std::optional<std::size_t> take_task();
  void finish_turn(std::size_t task, Status status, std::uint64_t nodes);
  double share_of(Claim claim) const;
  double share_of(const Task& task) const;
  Finding snapshot(Assessor& assessor) const;

  Means means_;
  const SolverLimits& limits_;
  const SearchControl& control_;
  SearchControl::Clock::time_point started_ = SearchControl::Clock::now();
  std::atomic<std::uint64_t> nodes_ = 0;
  std::uint64_t guide_nodes_ = 0;
  std::atomic<bool> is_over_ = false;

  mutable std::mutex mutex_;  // For what follows.
  std::vector<Task> tasks_;
  Finding finding_;
  bool is_out_of_memory_ = false;
};

}  // namespace kelso::proof

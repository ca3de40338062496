#include "engine/proof/campaign.hpp"

#include <algorithm>
#include <cmath>
#include <new>
#include <system_error>
#include <thread>
#include <vector>

#include "engine/proof/depth_search.hpp"
#include "engine/proof/number_search.hpp"
#include "engine/proof/strategy_reader.hpp"

namespace kelso::proof {
namespace {

constexpr std::uint64_t kNodesInATurn = 4096;
constexpr std::uint64_t kNodesPerGuideNode = 32;

void apply_proof(Finding& finding, Claim claim, Side mover) {
  if (claim.prover == mover) {
    finding.lower = std::max(finding.lower, claim.goal);
  } else {
    finding.upper = std::min(finding.upper, -claim.goal);
  }
}

}  // namespace

std::array<Claim, 4> claims_of(Side mover) {
  const Side other = opposite(mover);
  return {{{mover, Wdl::Win}, {other, Wdl::Win}, {mover, Wdl::Draw}, {other, Wdl::Draw}}};
}

Finding read_finding(Assessor& assessor) {
  const Side mover = assessor.terms().root().position.side_to_move();
  Finding finding;
  for (const Claim claim : claims_of(mover)) {
    if (assessor.assess_root(claim).number == 0) apply_proof(finding, claim, mover);
  }
  if (finding.lower != Wdl::Loss) finding.move = read_first_move(assessor, {mover, finding.lower});
  finding.proved_positions = assessor.table().proofs();
  finding.hash_permille = static_cast<int>(
      std::min<std::uint64_t>(1000, 1000 * finding.proved_positions / assessor.table().capacity()));
  return finding;
}

bool answers(const Finding& finding, const SolverLimits& limits) {
  if (!limits.at_least) return finding.lower == finding.upper;
  return finding.lower >= *limits.at_least || finding.upper < *limits.at_least;
}

// A thread's searches, one for each task that it has had.
class Campaign::Worker {
 public:
  Worker(Campaign& campaign, int number)
      : campaign_(campaign),
        assessor_(campaign.means_.terms, campaign.means_.table, campaign.means_.make_estimator()),
        seed_(static_cast<std::uint64_t>(number) * 0xD1B54A32D192ED03) {}

  Assessor& assessor() { return assessor_; }

  // Returns false if there is nothing left to do.
  bool take_turn(const std::function<bool()>& must_stop) {
    const std::optional<std::size_t> index = campaign_.take_task();
    if (!index) return false;
    const std::uint64_t limit = campaign_.limits_.nodes.value_or(UINT64_MAX);
    const std::uint64_t left = limit - std::min<std::uint64_t>(limit, campaign_.nodes_);
    const std::uint64_t before = assessor_.nodes();
    const Status status = work_on(campaign_.tasks_[*index], searches_[*index], left, must_stop);
    searches_[*index].nodes += assessor_.nodes() - before;
    campaign_.finish_turn(*index, status, assessor_.nodes() - before);
    if (status != Status::Open) searches_[*index] = {};
    return true;
  }

  void unwind() {
    for (const Search& search : searches_) {
      if (search.by_numbers) search.by_numbers->unwind();
    }
  }

 private:
  struct Search {
    std::unique_ptr<NumberSearch> by_numbers;
    std::unique_ptr<DepthSearch> by_depth;
    std::uint64_t nodes = 0;
  };

  Status work_on(const Task& task, Search& search, std::uint64_t most_nodes,
                 const std::function<bool()>& must_stop) {
    const Means& means = campaign_.means_;
    if (task.method == Method::AlphaBeta) {
      if (!search.by_depth) {
        search.by_depth =
            std::make_unique<DepthSearch>(assessor_, means.estimates, means.game, task.claim);
      }
      // Each turn starts from the root again, so the turns grow with the tree.
      constexpr std::uint64_t kLongestTurn = 2'000'000;
      return search.by_depth->run(
          std::min({4 * kNodesInATurn + search.nodes / 8, kLongestTurn, most_nodes}), must_stop);
    }
    if (!search.by_numbers) {
      const auto holding = task.method == Method::Numbers ? NumberSearch::Holding::ByCircles
                                                          : NumberSearch::Holding::ByCount;
      search.by_numbers = std::make_unique<NumberSearch>(assessor_, task.claim, holding,
                                                         means.stack_bytes / means.threads, seed_);
    }
    return search.by_numbers->run(std::min(kNodesInATurn, most_nodes));
  }

  Campaign& campaign_;
  Assessor assessor_;
  std::uint64_t seed_;
  std::vector<Search> searches_{campaign_.tasks_.size()};
};

Campaign::Campaign(Means means, const SolverLimits& limits, const SearchControl& control)
    : means_(std::move(means)), limits_(limits), control_(control) {
  for (const Method method : {Method::Numbers, Method::AlphaBeta, Method::NumbersByCount}) {
    for (const Claim claim : claims_of(means_.terms.root().position.side_to_move())) {
      if (method != Method::NumbersByCount || !claim.is_win()) tasks_.push_back({claim, method});
    }
  }
}

Finding Campaign::run(const FindingCallback& on_progress) {
  Worker leader(*this, 0);
  finding_ = read_finding(leader.assessor());
  {
    std::vector<std::jthread> helpers;
    const std::unique_ptr<std::atomic<bool>, void (*)(std::atomic<bool>*)> ends_helpers(
        &is_over_, [](std::atomic<bool>* is_over) { *is_over = true; });
    Finding reported = finding_;
    Halt halt = reason_to_halt();
    for (int turn = 0; halt == Halt::Running; ++turn) {
      // Many questions take one turn, which costs less than a search or a thread.
      if (turn > 0 && guide_nodes_ * kNodesPerGuideNode <= nodes_) consult_guide();
      if (turn == 1) start_helpers(helpers);
      if (turn == 0) means_.table.use_huge_pages();
      if (turn == 0) means_.estimates.use_huge_pages();
      leader.take_turn([&] {
        control_.poll();
        return reason_to_halt() != Halt::Running;
      });
      control_.poll();
      halt = reason_to_halt();
      if (!on_progress || halt != Halt::Running) continue;
      const Finding now = snapshot(leader.assessor());
      if (now.lower != reported.lower || now.upper != reported.upper ||
          now.time - reported.time >= Milliseconds(1000)) {
        on_progress(reported = now);
      }
    }
    const std::scoped_lock lock(mutex_);
    finding_.halt = halt;
  }
  leader.unwind();
  Finding found = snapshot(leader.assessor());
  found.halt = answers(found, limits_) ? Halt::Solved : finding_.halt;
  return found;
}

void Campaign::start_helpers(std::vector<std::jthread>& helpers) {
  const auto help = [this](int number) {
    try {
      Worker worker(*this, number);
      while (!is_over_ && worker.take_turn([this] { return is_over_.load(); })) {
        if (limits_.nodes && nodes_ >= *limits_.nodes) break;
      }
      worker.unwind();
    } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch)
      // The other threads go on without this one.
    }
  };
  try {
    for (int number = 1; number < means_.threads; ++number) helpers.emplace_back(help, number);
  } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch)
    // The system has no more threads to give.
  }
}

void Campaign::consult_guide() {
  constexpr std::uint64_t kFewestNodes = 10'000;
  SearchLimits limits{.nodes = std::max(guide_nodes_, kFewestNodes), .analysis = true};
  if (limits_.time) limits.move_time = std::max(*limits_.time - elapsed(), Milliseconds(1));
  if (limits_.nodes && nodes_ + *limits.nodes > *limits_.nodes) return;
  const SearchResult result = means_.guide(limits);
  guide_nodes_ += *limits.nodes;
  nodes_ += result.nodes;
  const std::scoped_lock lock(mutex_);
  finding_.guess = result.best_line();
}

Halt Campaign::reason_to_halt() const {
  const std::scoped_lock lock(mutex_);
  if (answers(finding_, limits_)) return Halt::Solved;
  if (control_.is_stopped()) return Halt::Stopped;
  if (is_out_of_memory_) return Halt::Memory;
  if (limits_.nodes && nodes_ >= *limits_.nodes) return Halt::Nodes;
  return limits_.time && elapsed() >= *limits_.time ? Halt::Time : Halt::Running;
}

Milliseconds Campaign::elapsed() const {
  return std::chrono::duration_cast<Milliseconds>(SearchControl::Clock::now() - started_);
}

Finding Campaign::snapshot(Assessor& assessor) const {
  Finding found = read_finding(assessor);
  found.nodes = nodes_;
  found.time = elapsed();
  found.guess = finding_.guess;
  return found;
}

// Stride scheduling: each task gets nodes in proportion to its share. The first of them are charged
// at once, so that the next thread takes another task.
std::optional<std::size_t> Campaign::take_task() {
  const std::scoped_lock lock(mutex_);
  std::optional<std::size_t> next;
  for (std::size_t index = 0; index < tasks_.size(); ++index) {
    if (share_of(tasks_[index]) == 0) continue;
    if (!next || tasks_[index].due < tasks_[*next].due) next = index;
  }
  if (next) tasks_[*next].due += kNodesInATurn / share_of(tasks_[*next]);
  return next;
}

void Campaign::finish_turn(std::size_t task, Status status, std::uint64_t nodes) {
  nodes_ += nodes;
  const std::scoped_lock lock(mutex_);
  if (const double share = share_of(tasks_[task]); share > 0)
    tasks_[task].due += static_cast<double>(nodes - std::min(nodes, kNodesInATurn)) / share;
  if (status == Status::OutOfMemory) is_out_of_memory_ = true;
  if (status == Status::Proved) {
    apply_proof(finding_, tasks_[task].claim, means_.terms.root().position.side_to_move());
  }
}

// A claim that the search doubts still gets a little, since the search may have missed a sacrifice.
double Campaign::share_of(Claim claim) const {
  const bool for_mover = claim.prover == means_.terms.root().position.side_to_move();
  // The claim is about whether the mover gets this.
  const Wdl bar = for_mover ? claim.goal : claim.denial().goal;
  if (bar <= finding_.lower || bar > finding_.upper) return 0;
  if (limits_.at_least && bar != *limits_.at_least) return 0;

  const int lead = (for_mover ? finding_.guess.score : -finding_.guess.score).value();
  const auto chance_of_win = [](int score) {
    return 1 / (1 + std::exp(std::clamp((60.0 - score) / 20, -20.0, 20.0)));
  };
  constexpr double kLeast = 0.03;
  if (claim.is_win()) return kLeast / 3 + chance_of_win(lead) + (lead >= 0 ? kLeast : 0);
  // A win makes the proof of a draw needless, but that is worth having if the win is too hard.
  const double needed = limits_.at_least ? 1 : 1 - 0.95 * chance_of_win(lead);
  return kLeast + (1 - chance_of_win(-lead)) * needed;
}

// Alpha-beta does better with wins. Only proof numbers can close a circle.
double Campaign::share_of(const Task& task) const {
  const Place& root = means_.terms.root();
  const double share = share_of(task.claim);
  const double by_depth = task.claim.is_win() ? 0.7 : 0.25;
  if (task.method == Method::AlphaBeta) return share * by_depth;
  if (task.method == Method::Numbers) return share * (1 - by_depth);
  if (root.quiet_plies >= kQuietPlyLimit * 3 / 4) return share;
  return root.quiet_plies >= kQuietPlyLimit / 4 || root.near_repetition ? share / 8 : 0;
}

}  // namespace kelso::proof

#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "bench/match/sprt.hpp"
#include "bench/match/verdict.hpp"

namespace kelso::match {

/// The results of a match. They do not depend on the order in which games are added.
class Scoreboard {
 public:
  using TerminationCounts = std::array<std::int64_t, kTerminationNames.size()>;

  struct Standing {
    std::string name;
    Tally tally;  ///< Against all of its opponents.
    std::int64_t forfeits = 0;
  };

  /// The test is of the first player against the second.
  Scoreboard(const std::vector<std::string>& names, const std::optional<SprtSettings>& sprt);

  /// The two games of a pair give the same `pair`, which counts from 0.
  void add(const BySide<int>& players, const Verdict& verdict, std::optional<std::int64_t> pair);

  const std::vector<Standing>& standings() const { return standings_; }
  Tally between(int player, int opponent) const;

  /// The players that have met, each two with the lower number first.
  std::vector<std::pair<int, int>> meetings() const;

  const TerminationCounts& terminations() const { return terminations_; }
  std::int64_t games() const;
  std::int64_t forfeits() const;

  /// Whether the test has decided on the pairs before the first unfinished one. Taking pairs in
  /// order keeps quick games from counting first, and the decision the same at any concurrency.
  bool is_decided() const { return test_ && test_->decision() != SprtDecision::None; }

  /// The test on all finished pairs, in order.
  std::optional<SequentialTest> test() const;

 private:
  void test_pair(std::int64_t pair, int half_points);

  std::vector<Standing> standings_;
  std::map<std::pair<int, int>, Tally> tallies_;
  TerminationCounts terminations_{};
  std::map<std::int64_t, Verdict> half_played_;

  std::optional<SequentialTest> test_;
  std::int64_t next_tested_ = 0;
  std::map<std::int64_t, int> untested_;
};

}  // namespace kelso::match

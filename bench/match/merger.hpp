#pragma once

#include <cstdint>
#include <istream>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "bench/match/game_record.hpp"
#include "bench/match/summary.hpp"

namespace kelso::match {

struct Report {
  Scoreboard scores;
  FileFindings findings;
};

/// Gathers the games of any number of PDN files. Those of a match count once each, in pairs,
/// whatever the order of the files. Other programs' games count singly.
class Merger {
 public:
  void read(std::istream& input, std::string_view file);

  /// `sprt` takes the place of the match's own test. Throws an Error if there is no finished game.
  Report report(std::optional<SprtSettings> sprt) const;

 private:
  struct FoundGame {
    BySide<std::string> names;
    Verdict verdict;
    std::string opening;
  };

  struct FoundMatch {
    Stamp stamp;
    std::map<int, std::string> names;
    std::map<std::int64_t, FoundGame> games;
    std::vector<std::int64_t> repeats;
  };

  void add(const pdn::Record& record);
  static void check_numbers(const FoundMatch& match, FileFindings& findings);

  std::vector<FoundMatch> matches_;
  std::vector<FoundGame> other_games_;
  std::int64_t unfinished_ = 0;
  std::vector<std::string> errors_;
};

}  // namespace kelso::match

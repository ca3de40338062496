#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "engine/analysis/batch.hpp"

namespace kelso::analysis {

/// How the solving of many records came out.
class Tally {
 public:
  void add(const Job& job, const proof::Solution& solution);

  /// A few lines, which name the records that are worth a look.
  std::string text() const;

 private:
  // Such as "a.pdn: 3, 7; b.pdn: 1". The list stops at a length that can be read.
  class Records {
   public:
    void add(const Job& job);
    std::int64_t count() const { return count_; }
    std::string line(std::string_view label) const;

   private:
    std::int64_t count_ = 0;
    std::string list_;
    std::string file_;
  };

  std::array<std::int64_t, 3> solved_{};  // By value.
  std::int64_t agreeing_ = 0;
  Records disproved_;
  Records with_second_solution_;
  Records unsolved_;
};

}  // namespace kelso::analysis

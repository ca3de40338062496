#pragma once

#include <algorithm>
#include <cstdint>
#include <deque>
#include <vector>

#include "engine/endgame/index.hpp"

namespace kelso::endgame {

/// The runs of an array that is written in chunks, in any order, and read in the order of its
/// indices. It takes a small part of the memory that the array would. An index outside every run
/// does not matter.
class RunLog {
 public:
  /// Writes one chunk. Its runs come in order, and are counted from its start.
  class Writer {
   public:
    Writer(RunLog& log, Index chunk) : log_(log), chunk_(static_cast<std::size_t>(chunk)) {}

    void add(std::uint32_t first, std::uint32_t last, std::uint8_t value) {
      if (value != value_) {
        flush();
        first_ = first;
        value_ = value;
      }
      last_ = last;
    }

    void finish() {
      if (value_ == kNoValue) return;
      flush();
      log_.entries_.push_back(kEndOfChunk);
    }

   private:
    void flush() {
      std::deque<std::uint32_t>& entries = log_.entries_;
      if (value_ == kNoValue) {
        log_.starts_[chunk_] = static_cast<std::uint32_t>(entries.size());
        return;
      }
      for (; first_ - written_ > kLongest; written_ += kLongest)
        entries.push_back(kLongest << 20 | kNoValue);
      while (written_ <= last_) {
        const std::uint32_t more = std::min(last_ - first_, kLongest);
        entries.push_back((first_ - written_) << 20 | more << 8 | value_);
        written_ = first_ += more + 1;
      }
    }

    RunLog& log_;
    std::size_t chunk_;
    std::uint32_t written_ = 0;
    std::uint32_t first_ = 0;
    std::uint32_t last_ = 0;
    std::uint8_t value_ = kNoValue;
  };

  RunLog(Index chunks, Index chunk_size)
      : chunk_size_(chunk_size), starts_(size_in_memory(chunks)) {}

  Index size() const { return starts_.size() * chunk_size_; }

  /// Calls `visit(first, last, value)` for each run. A long one comes in pieces.
  template <class Visit>
  void for_each(Visit visit) const {
    for (std::size_t chunk = 0; chunk < starts_.size(); ++chunk) {
      if (starts_[chunk] == 0) continue;
      Index at = chunk * chunk_size_;
      for (auto entry = entries_.begin() + starts_[chunk]; *entry != kEndOfChunk; ++entry) {
        at += *entry >> 20;
        const auto value = static_cast<std::uint8_t>(*entry);
        if (value == kNoValue) continue;
        const Index last = at + (*entry >> 8 & kLongest);
        visit(at, last, value);
        at = last + 1;
      }
    }
  }

 private:
  // An entry has 12 bits for the gap before its run, 12 for the length less one, and the value.
  static constexpr std::uint32_t kLongest = 4095;
  static constexpr std::uint8_t kNoValue = 254;
  static constexpr std::uint32_t kEndOfChunk = 255;

  Index chunk_size_;
  std::vector<std::uint32_t> starts_;  // 0 for a chunk with no run.
  std::deque<std::uint32_t> entries_{kEndOfChunk};
};

}  // namespace kelso::endgame

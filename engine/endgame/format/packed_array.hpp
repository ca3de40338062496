#pragma once

#include <atomic>
#include <mutex>
#include <optional>
#include <string_view>
#include <vector>

#include "engine/endgame/format/paged_file.hpp"
#include "engine/endgame/format/run_code.hpp"
#include "engine/endgame/index.hpp"

namespace kelso::endgame {

/// Reads an array in the form of run_code.hpp, in place. It keeps no cache, so threads share
/// nothing that changes. Whatever the bytes are, it stays within them.
class PackedArray {
 public:
  /// `bytes` is part of `file`, and has `size` values from 0 to `max_value`.
  PackedArray(const PagedFile& file, std::string_view bytes, Index size, int max_value)
      : file_(file), bytes_(bytes), size_(size), max_value_(max_value) {}

  /// Gives nothing if the file is damaged.
  std::optional<int> at(Index index) const {
    const int value = value_or_negative(index);
    return value >= 0 ? std::optional(value) : std::nullopt;
  }

  /// Every value, or nothing if the file is damaged.
  std::optional<std::vector<std::uint8_t>> unpack() const;

  /// The indices that have any other value. It stops short if the file is damaged.
  std::vector<Index> find_all_but(int usual) const;

  /// Whether at() has read this part of the file before, so that it is likely to be in memory.
  bool is_loaded(Index index) const;

 private:
  struct Decoder {
    int span_bits = 0;
    int code_bits = 0;
    std::vector<RunSymbol> by_code;  // By the context, and then the next code_bits bits.
    std::string_view starts;
    std::string_view codes;
  };

  // GCC returns an optional by way of memory, which stalls the processor.
  int value_or_negative(Index index) const;
  bool prepare() const;
  std::optional<Decoder> read_decoder() const;

  template <class Visit>
  bool read_block(Index block, Visit visit) const;
  template <class Visit>
  bool for_each_run(Visit visit) const;

  const PagedFile& file_;
  std::string_view bytes_;
  Index size_;
  int max_value_;

  // Made at the first probe: most games use few of the matchups.
  mutable std::atomic<bool> ready_ = false;
  mutable Decoder decoder_;
  mutable std::mutex preparing_;
};

}  // namespace kelso::endgame

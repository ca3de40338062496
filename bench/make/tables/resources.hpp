#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

#include "bench/make/tables/plan.hpp"

namespace kelso::endgame {

/// What a machine can give to a build. Memory and disk are in bytes.
struct Resources {
  int cores;
  std::uint64_t memory;
  std::uint64_t disk;

  /// What is free now, with the disk that holds `folder`.
  static Resources available(const std::filesystem::path& folder);

  /// One for each core, as far as the memory goes.
  int threads_for(const Plan& plan) const;

  /// Throws an Error that says what is lacking.
  void require(std::uint64_t wanted_memory, std::uint64_t wanted_disk) const;
};

/// Writes "512 kB", "38.2 MB" or "1.4 GB", in powers of ten.
std::string size_text(std::uint64_t bytes);

}  // namespace kelso::endgame

#include "bench/make/tables/resources.hpp"

#include <fmt/format.h>

#include "engine/platform/resources.hpp"
#include "engine/support/error.hpp"

namespace kelso::endgame {
Resources Resources::available(const std::filesystem::path& folder) {
  std::error_code unknown;  // Then the space is given as the largest number.
  return {.cores = core_count(), .memory = free_memory(), .disk = space(folder, unknown).available};
}

int Resources::threads_for(const Plan& plan) const {
  // The rest is for the system's cache of the work files.
  const std::uint64_t share = memory / 8 * 7;
  int threads = cores;
  while (threads > 1 && plan.memory(threads) > share) --threads;
  return threads;
}

void Resources::require(std::uint64_t wanted_memory, std::uint64_t wanted_disk) const {
  if (wanted_memory > memory) {
    throw Error(ErrorKind::Resources,
                fmt::format("not enough memory: {} is free, and the work needs up to {}",
                            size_text(memory), size_text(wanted_memory)));
  }
  if (wanted_disk > disk)
    throw Error(ErrorKind::Resources,
                fmt::format("not enough disk: {} is free, and the work needs up to {}",
                            size_text(disk), size_text(wanted_disk)));
}

std::string size_text(std::uint64_t bytes) {
  const auto size = static_cast<double>(bytes);
  if (size >= 1e9) return fmt::format("{:.1f} GB", size / 1e9);
  if (size >= 1e6) return fmt::format("{:.1f} MB", size / 1e6);
  return fmt::format("{} kB", (bytes + 999) / 1000);
}

}  // namespace kelso::endgame

#include "bench/endgame/resources.hpp"

#include <algorithm>
#include <fstream>
#include <thread>

#include <fmt/core.h>

#include "engine/support/error.hpp"
#include "engine/support/memory.hpp"

namespace kelso::endgame {
namespace {

// Linux tells what other programs have left, and the limit of a container.
std::uint64_t free_memory() {
  std::uint64_t bytes = physical_memory();
  std::ifstream report("/proc/meminfo");
  std::uint64_t amount = 0;
  for (std::string word; report >> word;) {
    if (word == "MemAvailable:" && report >> amount) bytes = std::min(bytes, amount * 1024);
  }
  if (std::ifstream("/sys/fs/cgroup/memory.max") >> amount) bytes = std::min(bytes, amount);
  return bytes;
}

}  // namespace

Resources Resources::available(const std::filesystem::path& folder) {
  std::error_code unknown;  // Then the space is given as the largest number.
  return {.cores = std::max(1, static_cast<int>(std::thread::hardware_concurrency())),
          .memory = free_memory(),
          .disk = space(folder, unknown).available};
}

int Resources::threads_for(const Plan& plan) const {
  // The rest is for the system's cache of the work files.
  const std::uint64_t share = memory / 4 * 3;
  int threads = cores;
  while (threads > 1 && plan.memory(threads) > share) --threads;
  return threads;
}

void Resources::require(const Plan& plan, int threads) const {
  if (plan.memory(threads) > memory) {
    throw Error(fmt::format("not enough memory: {} is free, and one thread needs {}",
                            size_text(memory), size_text(plan.memory(1))));
  }
  if (plan.disk() > disk) throw Error("not enough disk: " + size_text(disk) + " is free");
}

std::string size_text(std::uint64_t bytes) {
  const auto size = static_cast<double>(bytes);
  if (size >= 1e9) return fmt::format("{:.1f} GB", size / 1e9);
  if (size >= 1e6) return fmt::format("{:.1f} MB", size / 1e6);
  return fmt::format("{} kB", (bytes + 999) / 1000);
}

}  // namespace kelso::endgame

#include <algorithm>
#include <thread>

#include <fmt/core.h>

#include "engine/endgame/tablebase.hpp"
#include "engine/support/files.hpp"
#include "engine/support/memory.hpp"
#include "protocol/db/db_commands.hpp"

namespace kelso::cli {

FolderOption::FolderOption(CommandLine& line) {
  line.option("--dir DIR",
              "the tables' folder (default: " + to_text(default_tablebase_folder()) + ")",
              [this](const std::string& word) {
                if (word.empty()) throw Error("--dir needs a folder's name");
                given_ = path_from_text(word);
              });
}

std::filesystem::path FolderOption::to_write() const {
  std::filesystem::path folder = given_.value_or(default_tablebase_folder());
  if (folder.empty()) throw UsageError("this user has no data folder, so --dir is needed");
  return folder;
}

std::filesystem::path FolderOption::to_read() const {
  if (std::error_code ignored; given_ && !is_directory(*given_, ignored)) {
    throw Error("there is no folder '" + to_text(*given_) + "'");
  }
  return given_.value_or(default_tablebase_folder());
}

void add_slice_option(CommandLine& line, std::string_view help,
                      std::vector<endgame::Slice>& slices) {
  line.repeated("--slice NAME", help, [&slices](const CommandLine::Words& words) {
    const auto slice = endgame::Slice::named(words.front());
    if (!slice) {
      throw Error(quote(words.front()) + " is not a slice; 'kelso db slices' lists their names");
    }
    slices.push_back(*slice);
  });
}

void add_threads_option(CommandLine& line, int& threads) {
  line.integer("--threads N", "slices to solve at once (default: one for each core)", threads, 1,
               1024);
}

int check_resources(const endgame::Plan& plan, const std::filesystem::path& folder, int wanted) {
  const std::uint64_t installed = physical_memory();
  int threads = wanted;
  if (wanted == 0) {
    threads = std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
    while (threads > 1 && plan.memory(threads) > installed * 3 / 4) --threads;
  }
  const std::uint64_t disk = plan.disk();
  fmt::print(stderr,
             "Slices to solve: {}. With --threads {} that needs up to {} of memory, and {} of disk "
             "in '{}'.\n",
             plan.slices().size(), threads, size_text(plan.memory(threads)), size_text(disk),
             to_text(folder));
  if (plan.memory(threads) > installed) {
    throw Error(fmt::format("not enough memory: the machine has {}, and one thread needs {}",
                            size_text(installed), size_text(plan.memory(1))));
  }
  std::error_code unknown;
  if (const std::uint64_t free = space(folder, unknown).available; !unknown && free < disk) {
    throw Error(fmt::format("not enough disk: '{}' has {} free", to_text(folder), size_text(free)));
  }
  return threads;
}

std::string size_text(std::uint64_t bytes) {
  const auto size = static_cast<double>(bytes);
  if (size >= 1e9) return fmt::format("{:.1f} GB", size / 1e9);
  if (size >= 1e6) return fmt::format("{:.1f} MB", size / 1e6);
  return fmt::format("{} kB", (bytes + 999) / 1000);
}

std::size_t print_warnings(const std::vector<std::string>& warnings, std::size_t shown) {
  for (; shown < warnings.size(); ++shown) fmt::print(stderr, "kelso db: {}\n", warnings[shown]);
  return shown;
}

}  // namespace kelso::cli

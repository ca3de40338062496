#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "bench/make/tables/plan.hpp"
#include "engine/endgame/tablebase_files.hpp"
#include "protocol/cli/common/command_line.hpp"
#include "protocol/cli/common/progress_line.hpp"
#include "protocol/cli/common/signals.hpp"

// The commands under `kelso db`, and what they share.

namespace kelso::cli {

ExitStatus run_db_build(Arguments arguments);
ExitStatus run_db_slices(Arguments arguments);
ExitStatus run_db_verify(Arguments arguments);
ExitStatus run_db_probe(Arguments arguments);
ExitStatus run_db_stats(Arguments arguments);
ExitStatus run_db_playout(Arguments arguments);
ExitStatus run_db_bench(Arguments arguments);

/// The option --dir.
class FolderOption {
 public:
  explicit FolderOption(CommandLine& line);

  /// The folder to write to.
  std::filesystem::path to_write() const;

  /// The folder to read. One that the user named must exist.
  std::filesystem::path to_read() const;

  /// The same folder as a value of EndgamePath.
  std::string as_engine_option() const;

 private:
  std::optional<std::filesystem::path> given_;
};

/// The options --pieces and --all-splits.
struct SetOptions {
  int pieces = 0;
  bool has_all_splits = false;

  void add_to(CommandLine& line, std::string_view help_for_pieces);
  std::vector<endgame::Slice> slices() const;
};

/// The option --slice, which may be given many times.
void add_slice_option(CommandLine& line, std::string_view help,
                      std::vector<endgame::Slice>& slices);

/// The option --threads. `threads` stays 0 if it is not given.
void add_threads_option(CommandLine& line, int& threads);

/// Says on stderr what `plan` needs, and throws an Error if the machine lacks it. Gives the
/// threads to use: `wanted`, or if that is 0, one for each core as far as the memory goes.
int check_resources(const endgame::Plan& plan, const std::filesystem::path& folder, int wanted);

/// Shows how far a plan is, and ends it with an Error after a signal to stop. No file is then left
/// half written.
class PlanWatcher {
 public:
  explicit PlanWatcher(std::string_view verb) : verb_(verb) {}

  void operator()(double done, const endgame::Slice& slice);

 private:
  std::string_view verb_;
  GracefulStop stop_;
  ProgressLine progress_;
};

/// Such as "missing or unusable: 2k0m-1k0m.dtz, 1k1m-1k0m.wdl". A long list is cut short.
std::string missing_text(const std::vector<std::string>& names);

/// Says on stderr which files a folder has but cannot use, and which it lacks for a complete set.
void print_faults(const endgame::TablebaseFiles& files);

/// Prints the warnings after the first `shown` on stderr, and gives their new number.
std::size_t print_warnings(const std::vector<std::string>& warnings, std::size_t shown = 0);

}  // namespace kelso::cli

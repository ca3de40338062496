#include <algorithm>
#include <functional>
#include <map>

#include <fmt/format.h>

#include "bench/make/tables/build.hpp"
#include "bench/make/tables/longest_lines.hpp"
#include "bench/make/tables/resources.hpp"
#include "engine/platform/files.hpp"
#include "protocol/cli/common/progress_line.hpp"
#include "protocol/cli/db/db_commands.hpp"

namespace kelso::cli {
namespace {

using endgame::Slice;

std::string names_of(const std::vector<Slice>& slices, std::string_view ending) {
  std::string names;
  for (const Slice& slice : slices) {
    names += fmt::format("{}{}{}", names.empty() ? "" : " ", slice.name(), ending);
  }
  return names;
}

void print_rounds(const std::vector<Slice>& slices) {
  fmt::print("# slice\tround\tmemory in MB\tdependencies\n");
  std::map<Slice, int> rounds;
  for (const Slice& slice : slices) {
    const std::vector<Slice> dependencies = slice.dependencies();
    int round = 1;
    for (const Slice& dependency : dependencies) round = std::max(round, rounds.at(dependency) + 1);
    rounds.emplace(slice, round);
    fmt::print("{}\t{}\t{}\t{}\n", slice.name(), round,
               endgame::memory_to_solve(slice) / 1'000'000 + 1, names_of(dependencies, ""));
  }
}

// The targets have no folder in their names, since make cannot be trusted with spaces.
void print_makefile(const SetOptions& set) {
  const std::vector<Slice> slices = set.slices();
  fmt::print(
      "# Run make in the folder that is to hold the tables.\n"
      "KELSO ?= kelso\n\n"
      ".PHONY: all\nall: {}\n\t$(KELSO) db build --dir . --pieces {}{}\n\n"
      "%.wdl:\n\t$(KELSO) db build --dir . --threads 1 --slice $*\n\n",
      names_of(slices, ".wdl"), set.pieces, set.has_all_splits ? " --all-splits" : "");
  for (const Slice& slice : slices) {
    fmt::print("{}.wdl: | {}\n", slice.name(), names_of(slice.dependencies(), ".wdl"));
  }
}

// No larger ending will ever want their work files, so even a build by slices can remove them.
std::vector<Slice> largest_endings_for(const std::vector<Slice>& slices) {
  if (std::ranges::max(slices, {}, &Slice::pieces).pieces() < endgame::kMaxPieces) return {};
  std::vector<Slice> all = endgame::slices_up_to(endgame::kMaxPieces, endgame::kMaxPieces);
  std::erase_if(all, [](const Slice& slice) { return slice.pieces() < endgame::kMaxPieces; });
  return all;
}

void add_longest_lines(const endgame::BuildFolder& build_folder, const std::vector<Slice>& all) {
  const std::vector<Slice> slices = endgame::without_longest_lines(build_folder, all);
  if (slices.empty()) return;
  const auto [memory, disk] = endgame::need_for_longest_lines(slices);
  print_note(fmt::format("Slices to measure: {}. That needs up to {} of memory, and {} of disk.\n",
                         slices.size(), endgame::size_text(memory), endgame::size_text(disk)));
  endgame::Resources::available(build_folder.path()).require(memory, disk);
  PlanWatcher watcher("measuring");
  endgame::build_longest_lines(build_folder, slices, std::ref(watcher));
}

}  // namespace

ExitStatus run_db_build(Arguments arguments) {
  SetOptions set;
  int threads = 0;
  bool longest_lines = false;
  std::vector<Slice> slices;
  CommandLine line(
      {.usage = "kelso db build (--pieces N | --slice NAME...) [OPTION...]",
       .description = "Solves endings and writes their tables. Slices that are finished are kept,\n"
                      "so the same command resumes a build, or repairs damaged files.",
       .example = "kelso db build --pieces 6"});
  set.add_to(line, "build the endings of up to N pieces (2 to 8)");
  line.flag("--longest-lines", "add the distance to the end, for five and six pieces",
            longest_lines);
  add_slice_option(line, "build one slice and what it needs; keep the work files", slices);
  const FolderOption folder(line);
  add_threads_option(line, threads);
  if (!line.parse(arguments)) return ExitStatus::Done;
  const int pieces = set.pieces;
  if ((pieces == 0) == slices.empty()) throw UsageError("give either --pieces or --slice");
  if (pieces > 0) slices = set.slices();

  const auto started = std::chrono::steady_clock::now();
  endgame::BuildFolder build_folder(folder.to_write());
  const endgame::Plan plan =
      endgame::plan_build(build_folder, slices, pieces > 0 ? slices : largest_endings_for(slices));
  if (!plan.slices().empty()) {
    PlanWatcher watcher("solving");
    endgame::build_slices(build_folder, plan, check_resources(plan, build_folder.path(), threads),
                          std::ref(watcher));
  }
  if (longest_lines) add_longest_lines(build_folder, slices);
  if (pieces > 0) build_folder.close();

  const auto size_of = [&](std::initializer_list<endgame::FileKind> kinds) {
    std::uint64_t bytes = 0;
    for (const Slice& slice : slices) {
      for (const endgame::FileKind kind : kinds) {
        const std::filesystem::path file = build_folder.path(slice, kind);
        bytes += has_content(file) ? file_size(file) : 0;
      }
    }
    return endgame::size_text(bytes);
  };
  fmt::print("{} in '{}': {} of values and {} of distances, after {}\n",
             pieces > 0 ? fmt::format("Up to {} pieces", pieces) : names_of(slices, ""),
             to_text(build_folder.path()), size_of({endgame::FileKind::Wdl}),
             size_of({endgame::FileKind::Dtz, endgame::FileKind::Dte}),
             duration_text(std::chrono::steady_clock::now() - started));
  return ExitStatus::Done;
}

ExitStatus run_db_slices(Arguments arguments) {
  SetOptions set;
  bool makefile = false;
  CommandLine line(
      {.usage = "kelso db slices --pieces N [--makefile]",
       .description = "Lists the slices of a build with their dependencies, to spread it over\n"
                      "machines that share a folder. The slices of one round can be built at once.",
       .example = "kelso db slices --pieces 6 --makefile > Makefile && make -j 8"});
  set.add_to(line, "the endings of up to N pieces (2 to 8)");
  line.flag("--makefile", "write the list as a makefile for GNU make", makefile);
  if (!line.parse(arguments)) return ExitStatus::Done;
  if (set.pieces == 0) throw UsageError("--pieces is missing");
  if (makefile) {
    print_makefile(set);
  } else {
    print_rounds(set.slices());
  }
  return ExitStatus::Done;
}

}  // namespace kelso::cli

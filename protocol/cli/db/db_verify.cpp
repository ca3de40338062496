#include <functional>

#include <fmt/format.h>

#include "bench/make/tables/sampling.hpp"
#include "engine/platform/files.hpp"
#include "protocol/cli/db/db_commands.hpp"

namespace kelso::cli {
namespace {

// `scope` names the slices that must be there, and `repair` has the flags that would build them.
void verify_files(const endgame::TablebaseFiles& files, const std::vector<endgame::Slice>& slices,
                  std::string_view scope, std::string_view repair) {
  files.check_all();
  const std::size_t unusable = print_warnings(files.warnings());
  if (const std::vector<std::string> missing = files.missing_files(slices); !missing.empty()) {
    throw Error(ErrorKind::Damaged, fmt::format("{}; 'kelso db build {}' completes the set",
                                                missing_text(missing), repair));
  }
  if (unusable > 0) throw Error(ErrorKind::Damaged, fmt::format("unusable files: {}", unusable));
  fmt::print("ok: {} files have the right checksums, and none is missing for {}\n",
             files.files().size(), scope);
}

endgame::AuditResult run_audit(const endgame::BuildFolder& build_folder,
                               const std::vector<endgame::Slice>& slices, int threads) {
  // An unfinished build may want the work files that are there.
  const endgame::Plan plan(
      build_folder, slices,
      build_folder.had_work() ? std::vector<endgame::Slice>() : with_dependencies(slices),
      endgame::kAuditing);
  PlanWatcher watcher("checking");
  return endgame::audit_slices(build_folder, plan, slices,
                               check_resources(plan, build_folder.path(), threads),
                               std::ref(watcher));
}

void report_audit(const endgame::AuditResult& result) {
  if (print_warnings(result.faults) > 0) {
    throw Error(ErrorKind::Damaged,
                fmt::format("slices that fail the successor check: {}", result.faults.size()));
  }
  fmt::print("ok: {} positions agree with their successors\n", result.positions);
}

void verify_successors(const std::filesystem::path& folder,
                       const std::vector<endgame::Slice>& slices, int threads) {
  endgame::BuildFolder build_folder(folder);
  const auto clear_up = [&] {
    if (!build_folder.had_work()) build_folder.close();
  };
  endgame::AuditResult result;
  try {
    result = run_audit(build_folder, slices, threads);
  } catch (...) {
    clear_up();
    throw;
  }
  clear_up();
  report_audit(result);
}

}  // namespace

ExitStatus run_db_verify(Arguments arguments) {
  bool successors = false;
  int sample = 0;
  SetOptions set;
  int& pieces = set.pieces;
  int threads = 0;
  std::vector<endgame::Slice> slices;
  CommandLine line(
      {.usage = "kelso db verify [OPTION...]",
       .description =
           "Checks that a folder has a complete set of tables, with the right checksums.",
       .example = "kelso db verify --successors"});
  const FolderOption option(line);
  set.add_to(line, "the size of the set (default: that of its largest file)");
  line.integer("--sample N", "also check N random positions of each table against their successors",
               sample, 1, 1'000'000);
  line.flag("--successors", "also check every value against its successors", successors);
  add_slice_option(line, "check the successors of this slice, and require only what it needs",
                   slices);
  add_threads_option(line, threads);
  if (!line.parse(arguments)) return ExitStatus::Done;
  if (pieces > 0 && !slices.empty()) throw UsageError("give either --pieces or --slice");

  const std::filesystem::path folder = option.to_read();
  const endgame::TablebaseFiles files(folder, pieces > 0 ? pieces : endgame::kMaxPieces);
  if (files.max_named_pieces() == 0) {
    print_warnings(files.warnings());
    throw Error(ErrorKind::File, "there are no tables in '" + to_text(folder) + "'");
  }
  if (slices.empty()) {
    if (pieces == 0) pieces = files.max_named_pieces();
    slices = set.slices();
    verify_files(files, slices, fmt::format("up to {} pieces", pieces),
                 fmt::format("--pieces {}{}", pieces, set.has_all_splits ? " --all-splits" : ""));
  } else {
    std::string flags;
    for (const endgame::Slice& slice : slices) flags += " --slice " + slice.name();
    verify_files(files, with_dependencies(slices), trim(flags), trim(flags));
    successors = successors || sample == 0;
  }
  if (sample > 0) {
    endgame::AuditResult result;
    {
      PlanWatcher watcher("sampling");
      result = endgame::sample_slices(folder, slices, sample, std::ref(watcher));
    }
    report_audit(result);
  }
  if (successors) verify_successors(folder, slices, threads);
  return ExitStatus::Done;
}

}  // namespace kelso::cli

#include <chrono>
#include <cstdio>
#include <limits>
#include <string>
#include <utility>

#include <fmt/format.h>

#include "bench/make/book/builder.hpp"
#include "bench/make/book/resuming.hpp"
#include "engine/book/book_file.hpp"
#include "engine/platform/files.hpp"
#include "protocol/cli/book/book_commands.hpp"
#include "protocol/cli/book/book_sources.hpp"
#include "protocol/cli/common/destination.hpp"
#include "protocol/cli/common/engine_flags.hpp"
#include "protocol/cli/common/progress_line.hpp"
#include "protocol/cli/common/signals.hpp"

namespace kelso::cli {
namespace {

struct BookJob {
  std::string file;
  BookSources sources;
  book::BuildSettings settings{.threads = core_count(), .engine = {.hash_megabytes = 128}};
  bool force = false;
};

void print_book_note(std::string_view note) {
  print_note(fmt::format("kelso book build: {}\n", note));
}

// The book to build on. Anything but a book is refused, since it would be replaced.
book::Contents earlier_book(const BookJob& job) {
  const std::filesystem::path path = path_from_text(job.file);
  const std::uint32_t weights = book::weights_id(job.settings.engine);
  std::error_code absent;
  const bool has_content = is_regular_file(path, absent) && file_size(path) > 0;
  if (!has_content || (job.force && book::is_book_file(path))) return {.weights = weights};

  book::Contents contents = book::load(path);
  if (const std::uint32_t stored = std::exchange(contents.weights, weights);
      stored != 0 && stored != weights) {
    throw Error("the scores in '" + job.file +
                "' come from other weights: give the EvalFile that it was built with, name "
                "another file, or give --force to start it afresh");
  }
  return contents;
}

ExitStatus build_book(BookJob& job) {
  const book::Repertoire repertoire = job.sources.read();
  // Claimed before it is read, so that no other build can save in between.
  Destination destination(job.file, {.force = true});
  book::Contents earlier = earlier_book(job);
  for (const std::string& note : book::notes_on_settings(earlier.entries, job.settings)) {
    print_book_note(note);
  }

  const auto started = std::chrono::steady_clock::now();
  const GracefulStop stop;
  ProgressLine progress;
  std::string summary;
  const auto save = [&, weights = earlier.weights](const book::Entries& entries) {
    const std::string bytes = book::encode({entries, weights});
    destination.write(bytes);
    destination.commit();
    summary = fmt::format("{} in {} bytes", counted(std::ssize(entries), "position"), bytes.size());
  };
  const auto on_progress = [&](double share, const book::Entries& entries) {
    progress.update(share, counted(std::ssize(entries), "position"));
    return !stop.is_asked_for();
  };
  const auto [built, finished] =
      book::build(std::move(earlier.entries), repertoire, job.settings, {save, on_progress});
  progress.erase();

  std::FILE* const report = is_special_file(path_from_text(job.file)) ? stderr : stdout;
  if (finished) fmt::print(report, "{}", job.sources.describe_mends(repertoire, built));
  if (!summary.empty()) {
    fmt::print(report, "'{}' has {}, after {}\n", job.file, summary,
               duration_text(std::chrono::steady_clock::now() - started));
  } else if (finished) {
    fmt::print("'{}' is unchanged: it has had all of these searches already\n", job.file);
  }
  if (!finished) {
    throw Error(job.force ? "stopped; the same command without --force resumes the build"
                          : "stopped; the same command resumes the build");
  }
  return ExitStatus::Done;
}

void add_search_options(CommandLine& line, book::BuildSettings& settings) {
  line.integer("--searches N",
               fmt::format("searches for each opening (default: {})", settings.searches),
               settings.searches, 1, 1'000'000);
  line.integer("--nodes N", fmt::format("nodes for each search (default: {})", settings.nodes),
               settings.nodes, 1, std::numeric_limits<std::int64_t>::max());
  line.integer("--width CP",
               fmt::format("the size of the opponent's usual error (default: {})", settings.width),
               settings.width, 1, 1000);
  line.flag("--deepen", "also search again the positions from a book of version 1",
            settings.deepen_unrecorded);
  line.integer("--threads N", "threads to use (default: one for each core)", settings.threads, 1,
               256);
  line.integer("--hash MB", "memory for each thread (default: 128)", settings.engine.hash_megabytes,
               1, 1 << 17);
  add_engine_option_flag(line, settings.engine);
}

}  // namespace

ExitStatus run_book_build(Arguments arguments) {
  BookJob job;
  CommandLine line(
      {.usage = "kelso book build FILE [OPTION...]",
       .description =
           "Grows an opening book from Kelso's own searches. The same command resumes a build.\n"
           "One with more searches, another width or other openings or games adds to the book,\n"
           "and one with more nodes searches its positions again.",
       .example = "kelso book build my.book --searches 50 --nodes 200000"});
  line.text("FILE", "the book to make or to add to", job.file);
  job.sources.add_flags(line);
  add_search_options(line, job.settings);
  line.flag("--force", "start afresh, in place of the book that FILE holds", job.force);
  if (!line.parse(arguments)) return ExitStatus::Done;
  if (job.file.empty() || job.file == "-") throw UsageError("the book needs a file");
  if (job.settings.engine.max_capture) throw UsageError("a book is not used with MaxCapture");
  // A pipe cannot take back what it was given, so it gets the book once, at the end.
  if (is_special_file(path_from_text(job.file))) job.settings.save_interval.reset();
  return build_book(job);
}

}  // namespace kelso::cli

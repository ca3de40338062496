#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "engine/games/game_files.hpp"
#include "engine/practice/finder.hpp"
#include "engine/practice/puzzle_file.hpp"
#include "protocol/cli/commands.hpp"
#include "protocol/cli/common/destination.hpp"
#include "protocol/cli/common/engine_flags.hpp"
#include "protocol/cli/common/progress_line.hpp"
#include "protocol/cli/common/puzzle_flags.hpp"
#include "protocol/json/service/exercise_json.hpp"

namespace kelso::cli {
namespace {

struct PuzzlesRequest {
  std::vector<std::string> files;
  std::string output;
  Settings engine{.hash_megabytes = practice::kFinderHashMegabytes};
  practice::FinderSettings finder{.threads = core_count()};
  bool built_in = false;
  bool json = false;
  bool force = false;
};

struct PuzzleHarvest {
  std::vector<practice::Exercise> puzzles;
  bool is_whole = true;
};

PuzzleHarvest harvest_puzzles(const PuzzlesRequest& request, const GracefulStop& stop) {
  // The same for any number of threads, since the puzzles depend on it.
  constexpr std::size_t kRecordsInBatch = 32;
  PuzzleHarvest harvest;
  ProgressLine progress;
  const auto complain = [&](const std::string& lines) {
    progress.erase();
    print_note(lines);
  };
  GameFiles files(request.files, {}, [&](const Error& error) {
    harvest.is_whole = false;
    complain(fmt::format("kelso puzzles: {}\n", error.what()));
  });
  practice::PuzzleFinder finder(request.engine, request.finder);
  std::int64_t records = 0;
  for (bool more = true; more && !stop.is_asked_for();) {
    progress.update(files.share_read(), counted(std::ssize(finder), "puzzle"));
    std::vector<pdn::Record> batch;
    while (more && batch.size() < kRecordsInBatch) {
      std::optional<pdn::Entry> entry = files.next();
      more = entry.has_value();
      if (!entry) break;
      if (entry->error || !entry->warnings.empty()) complain(problems_of(*entry, files.file()));
      harvest.is_whole = harvest.is_whole && !entry->error;
      if (!entry->error) batch.push_back(std::move(entry->record));
    }
    finder.add(batch, [&] { return stop.is_asked_for(); });
    records += std::ssize(batch);
    for (const std::string& warning : finder.take_warnings())
      complain(fmt::format("kelso puzzles: warning: {}\n", warning));
  }
  complain(fmt::format("{} {} in {}.\n", stop.is_asked_for() ? "Stopped, with" : "Found",
                       counted(std::ssize(finder), "puzzle"), counted(records, "record")));
  harvest.is_whole = harvest.is_whole && !stop.is_asked_for();
  harvest.puzzles = finder.puzzles();
  return harvest;
}

ExitStatus list_puzzles(const PuzzlesRequest& request) {
  std::optional<Destination> file;
  if (!request.output.empty()) file.emplace(request.output, Replacing{.force = request.force});
  const GracefulStop stop;
  PuzzleHarvest harvest;
  if (request.built_in) {
    harvest.puzzles = practice::built_in_puzzles();
    std::erase_if(harvest.puzzles,
                  [&](const auto& puzzle) { return !request.finder.selection.admits(puzzle); });
  } else {
    harvest = harvest_puzzles(request, stop);
  }
  const ExitStatus status = harvest.is_whole ? ExitStatus::Done : ExitStatus::Failed;
  if (harvest.puzzles.empty() && !harvest.is_whole) return status;

  if (!file && !request.json) file.emplace("-");
  if (file) {
    file->write(puzzle_file_text(harvest.puzzles));
    file->commit();
  }
  if (request.json) {
    Destination results("-");
    for (const practice::Exercise& puzzle : harvest.puzzles)
      results.write(on_one_line(puzzle_as_json(puzzle)));
    results.commit();
  }
  return status;
}

ExitStatus run_puzzles(Arguments arguments) {
  PuzzlesRequest request;
  CommandLine line(
      {.usage = "kelso puzzles (FILE... | --built-in) [OPTION...]",
       .description =
           "Finds the positions in games where exactly one move wins or saves the draw,\n"
           "and lists them, the easiest first. 'kelso play --puzzles' sets them to you.",
       .example = "kelso puzzles club.pdn --theme shot --output shots.txt"});
  line.option("[FILE...]", "PDN files, lists of FENs or of moves, or - for standard input",
              [&](const std::string& name) { request.files.push_back(name); });
  line.flag("--built-in", "list the puzzles that come with Kelso", request.built_in);
  add_selection_flags(line, request.finder.selection);
  line.option("--quota N", "keep at most N wins, and N/4 draws, of each difficulty",
              [&](const std::string& word) {
                request.finder.quota =
                    static_cast<int>(parse_integer(word, "--quota", 4, INT32_MAX));
              });
  line.integer("--nodes N",
               fmt::format("for the check of each choice (default: {})", request.finder.nodes),
               request.finder.nodes, 10'000, INT64_MAX);
  line.integer("--threads N", "games to look through at once (default: one for each core)",
               request.finder.threads, 1, 256);
  add_engine_option_flag(line, request.engine);
  line.flag("--json", "print one JSON object for each puzzle", request.json);
  line.text("--output FILE", "write the list to FILE", request.output);
  add_force_flag(line, request.force);
  if (!line.parse(arguments)) return ExitStatus::Done;
  if (request.built_in != request.files.empty())
    throw UsageError("give either files of games or --built-in");
  if (request.built_in && request.finder.quota)
    throw UsageError("--quota has no meaning with --built-in");
  if (request.json && request.output == "-")
    throw UsageError("--json and --output - cannot share standard output");
  return list_puzzles(request);
}

}  // namespace

Command puzzles_command() {
  return {"puzzles", "find puzzles in games", run_puzzles};
}

}  // namespace kelso::cli

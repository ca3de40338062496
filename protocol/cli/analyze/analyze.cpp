#include <array>
#include <cstdint>
#include <limits>
#include <string>

#include "protocol/cli/analyze/analysis_run.hpp"
#include "protocol/cli/commands.hpp"
#include "protocol/cli/common/command_line.hpp"
#include "protocol/cli/common/engine_flags.hpp"

namespace kelso::cli {
namespace {

void describe_analyze(CommandLine& line, AnalyzeRequest& request) {
  constexpr int kMaxInt = std::numeric_limits<int>::max();
  line.option("[FILE...]", "files of games or positions, or - for standard input",
              [&](const std::string& name) { request.files.push_back(name); });
  line.option("--fen FEN", "a position to analyse",
              [&](const std::string& fen) { request.fen = fen; });
  line.option("--moves MOVES", "moves from the start or from --fen, or an opening's name or number",
              [&](const std::string& moves) { request.moves = moves; });
  line.integer("--movetime MS",
               "time for each position (default: 200 in files, else 1000; 10000 to solve)",
               request.move_time_ms, 1, kMaxInt);
  line.integer("--depth D", "depth for each position", request.depth, 1, kMaxDepth.value());
  line.integer("--nodes N", "nodes for each position", request.nodes, 1,
               std::numeric_limits<std::int64_t>::max());
  line.integer("--multipv K", "how many moves to give a line (default: 1 in files, else 3)",
               request.lines, 1, kMaxMoves);
  line.flag("--solve", "prove a win, loss or draw, and show the whole solution", request.solve);
  line.text("--proof FILE", "with --solve: write the proofs to FILE, for 'kelso verify'",
            request.outputs.proof_file);
  line.text("--checkpoint FILE", "with --solve: go on from the work in FILE, and keep it there",
            request.checkpoint_file);
  line.flag("--json", "print one JSON object for each position", request.outputs.json);
  line.text("--pdn FILE", "write annotated PDN to FILE, or - for standard output",
            request.outputs.pdn_file);
  line.text("--html FILE", "write a web page to FILE, or - for standard output",
            request.outputs.html_file);
  line.flag("--max-capture", "allow only the jumps that take the most pieces",
            request.engine.max_capture);
  line.integer("--threads N", "threads to use (default: one for each core)", request.threads, 1,
               1024);
  line.integer("--hash MB", "memory for each game under way (default: 32; 256 to solve)",
               request.engine.hash_megabytes, 1, 1 << 20);
  add_force_flag(line, request.outputs.force);
  add_engine_option_flag(line, request.engine);
}

void check_solving_flags(const AnalyzeRequest& request) {
  const analysis::OutputChoice& outputs = request.outputs;
  const std::string& checkpoint = request.checkpoint_file;
  if (!request.solve && !(outputs.proof_file.empty() && checkpoint.empty()))
    throw UsageError("--proof and --checkpoint need --solve");
  if (checkpoint.empty()) return;
  if (!request.is_of_one_position())
    throw UsageError("--checkpoint is for one position, by --fen or --moves");
  if (checkpoint == "-" ||
      is_among_inputs(checkpoint,
                      std::array{outputs.pdn_file, outputs.html_file, outputs.proof_file}))
    throw UsageError("--checkpoint needs a file of its own");
}

ExitStatus run_analyze(Arguments arguments) {
  AnalyzeRequest request;
  CommandLine line({.usage = "kelso analyze (FILE... | [--fen FEN] [--moves MOVES]) [OPTION...]",
                    .description = "Finds the best moves in a position, judges every move of some "
                                   "games, or solves problems.",
                    .example = "kelso analyze games.pdn --movetime 500 --html games.html"});
  describe_analyze(line, request);
  if (!line.parse(arguments)) return ExitStatus::Done;
  if (request.is_of_one_position() != request.files.empty())
    throw UsageError("give either files to analyse, or a position by --fen or --moves");
  if (!request.outputs.are_apart())
    throw UsageError("each of --json, --pdn, --html and --proof needs a place of its own");
  check_solving_flags(request);
  return carry_out(request);
}

}  // namespace

Command analyze_command() {
  return {"analyze", "judge the moves of games, or search or solve a position", run_analyze};
}

}  // namespace kelso::cli

#include <cstdio>
#include <optional>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "engine/notation/fen.hpp"
#include "engine/platform/files.hpp"
#include "engine/proof/checker.hpp"
#include "engine/proof/proof_file.hpp"
#include "protocol/cli/commands.hpp"
#include "protocol/cli/common/command_line.hpp"
#include "protocol/cli/common/engine_flags.hpp"
#include "protocol/cli/common/progress_line.hpp"
#include "protocol/cli/common/signals.hpp"
#include "protocol/json/json_value.hpp"

namespace kelso::cli {
namespace {

struct VerifyRequest {
  std::vector<std::string> files;
  Settings engine;
  bool json = false;
};

std::string text_of_proof_file(const std::string& name) {
  const auto require_within_limit = [&](std::uintmax_t bytes) {
    if (bytes > proof::kMaxProofFileBytes)
      throw Error(fmt::format("'{}' is longer than the limit of 1 GiB", name));
  };
  if (name != "-") {
    const std::filesystem::path path = path_from_text(name);
    if (has_content(path)) require_within_limit(file_size(path));
    return read_file(path, proof::kMaxProofFileBytes);
  }
  std::string text;
  std::string block(std::size_t{1} << 16, ' ');
  while (const std::size_t bytes = std::fread(block.data(), 1, block.size(), stdin)) {
    require_within_limit(text.size() + bytes);
    text.append(block, 0, bytes);
  }
  return text;
}

std::string confirmation_of(const proof::Proof& checked, const proof::Support& support) {
  const std::string tables =
      support.table_positions == 0
          ? "no tables"
          : fmt::format("{} in the tables of up to {} pieces",
                        counted(static_cast<std::int64_t>(support.table_positions), "position"),
                        support.table_pieces);
  return fmt::format("{}{}{}: {}. The proof holds, with {} and {}.\n", checked.title,
                     checked.title.empty() ? "" : ": ", to_fen(checked.game.position()),
                     claim_of(checked), counted(std::ssize(support.used), "move"), tables);
}

// A proof that fails does not keep the others of its file from being checked.
bool verify_proof(const proof::Proof& claimed, const std::string& file, std::int64_t first_line,
                  const Tablebase& tablebase, bool json) {
  JsonValue object = {{"file", file},
                      {"line", first_line},
                      {"title", claimed.title},
                      {"fen", to_fen(claimed.game.position())},
                      {"claim", claim_of(claimed)},
                      {"holds", false}};
  try {
    ProgressLine progress;
    const proof::Support support =
        check(claimed, tablebase, [&](double share) { progress.update(share, "checking"); });
    progress.erase();
    object.update({{"holds", true},
                   {"moves", support.used.size()},
                   {"table_positions", support.table_positions},
                   {"table_pieces", support.table_pieces}});
    if (!json) fmt::print("{}", confirmation_of(claimed, support));
  } catch (const Error& error) {
    object["error"] = error.what();
    print_note(fmt::format("kelso verify: {}: line {}: {}\n", file, first_line, error.what()));
  }
  if (json) fmt::print("{}", on_one_line(object));
  return !object.contains("error");
}

ExitStatus run_verify(Arguments arguments) {
  VerifyRequest request;
  CommandLine line({.usage = "kelso verify PROOF... [OPTION...]",
                    .description = "Checks the proofs that 'kelso analyze --solve --proof' writes, "
                                   "by the rules and the endgame\ntables alone. The exit status is "
                                   "0 only if they all hold.",
                    .example = "kelso verify problem.proof"});
  line.option("PROOF...", "files of proofs, or - for standard input",
              [&](const std::string& name) { request.files.push_back(name); });
  line.text("--dir DIR", "the endgame tables (default: those of 'kelso db build')",
            request.engine.endgame_path);
  line.flag("--json", "print one JSON object for each proof", request.json);
  add_engine_option_flag(line, request.engine);
  if (!line.parse(arguments)) return ExitStatus::Done;

  const Tablebase tablebase(path_from_text(request.engine.endgame_path),
                            request.engine.endgame_pieces);
  if (tablebase.is_foreign())
    throw Error("another engine's tables ignore the 80-ply rule, so no proof can rest on them");
  bool all_hold = true;
  for (const std::string& name : request.files) {
    const std::string text = text_of_proof_file(name);
    const std::string file = name == "-" ? "stdin" : name;
    proof::ProofReader reader(text);
    try {
      while (const std::optional<proof::Proof> claimed = reader.next())
        all_hold &= verify_proof(*claimed, file, reader.first_line(), tablebase, request.json);
    } catch (const Error& error) {
      print_note(fmt::format("kelso verify: {}\n", error.at(file).what()));
      all_hold = false;
    }
  }
  for (const std::string& warning : tablebase.warnings())
    print_note(fmt::format("kelso verify: {}\n", warning));
  return all_hold ? ExitStatus::Done : ExitStatus::Failed;
}

}  // namespace

Command verify_command() {
  return {"verify", "check a proof that a position is won, lost or drawn", run_verify};
}

}  // namespace kelso::cli

#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "protocol/cli/analyze/outputs.hpp"
#include "protocol/cli/common/command.hpp"

namespace kelso::cli {

/// In the flags' numbers, zero stands for "not given".
struct AnalyzeRequest {
  std::vector<std::string> files;
  std::optional<std::string> fen;
  std::optional<std::string> moves;
  int move_time_ms = 0;
  int depth = 0;
  std::uint64_t nodes = 0;
  int lines = 0;
  int threads = 0;
  bool solve = false;
  std::string checkpoint_file;
  Settings engine{.hash_megabytes = 0};
  analysis::OutputChoice outputs;

  bool is_of_one_position() const { return fen || moves; }
};

/// Analyses all that was asked for. Whatever ends it early, the files keep what was finished.
ExitStatus carry_out(const AnalyzeRequest& request);

}  // namespace kelso::cli

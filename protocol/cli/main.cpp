#include <iostream>
#include <string>
#include <vector>

#include <fmt/core.h>

#include "engine/support/kernel.hpp"
#include "engine/support/text.hpp"
#include "engine/support/version.hpp"
#include "protocol/cli/command.hpp"
#include "protocol/cli/command_line.hpp"
#include "protocol/serve.hpp"

namespace kelso::cli {
namespace {

void print_overview() {
  fmt::print(
      "Usage: kelso [COMMAND [ARGUMENT...]]\n\n"
      "Kelso is an engine for American checkers. With no command it speaks its text protocol on\n"
      "standard input and output; type 'help' there.\n\nCommands:\n");
  for (const Command& command : all_commands()) {
    fmt::print("  {:<10} {}\n", command.name, command.summary);
  }
  fmt::print(
      "\n'kelso COMMAND --help' describes a command, and 'kelso --version' names the release.\n\n"
      "Example:\n  echo 'go movetime 1000' | kelso\n");
}

ExitStatus run_without_command(Arguments arguments) {
  const std::string first = arguments.empty() ? "" : arguments.front();
  if (arguments.empty()) {
    std::ios::sync_with_stdio(false);
    serve(std::cin, std::cout);
  } else if (first == "--help" || first == "-h" || first == "help") {
    print_overview();
  } else if (first == "--version") {
    fmt::print("Kelso {} ({})\n", version(), to_text(best_kernel()));
  } else {
    std::string names;
    for (const Command& command : all_commands()) names += fmt::format("{}, ", command.name);
    throw UsageError(
        fmt::format("unknown command {}; expected {}--help or --version", quote(first), names));
  }
  return ExitStatus::Done;
}

int run(Arguments arguments) {
  for (const Command& command : all_commands()) {
    if (!arguments.empty() && arguments.front() == command.name) {
      return run_reporting_errors("kelso " + arguments.front(),
                                  [&] { return command.run(arguments.subspan(1)); });
    }
  }
  return run_reporting_errors("kelso", [&] { return run_without_command(arguments); });
}

}  // namespace
}  // namespace kelso::cli

int main(int argc, char** argv) {
  return kelso::cli::run(std::vector<std::string>(argv + 1, argv + argc));
}

#include <array>
#include <string>

#include <fmt/core.h>

#include "protocol/db/db_commands.hpp"

namespace kelso::cli {
namespace {

constexpr std::array<Command, 7> kDbCommands{{
    {"build", "solve endings and write their tables", run_db_build},
    {"probe", "give a position's value, its moves' values and the best line", run_db_probe},
    {"stats", "count the wins, draws and losses, and find the longest win", run_db_stats},
    {"verify", "check the files, and on request every value", run_db_verify},
    {"slices", "list the parts of a build, to spread it over machines", run_db_slices},
    {"playout", "check that the engine wins the won endings", run_db_playout},
    {"bench", "time the probes, and the search with and without them", run_db_bench},
}};

void print_db_overview() {
  fmt::print(
      "Usage: kelso db COMMAND [ARGUMENT...]\n\n"
      "Works with the endgame tables. Those of up to four pieces are built in.\n\nCommands:\n");
  for (const Command& command : kDbCommands) {
    fmt::print("  {:<8} {}\n", command.name, command.summary);
  }
  fmt::print(
      "\n'kelso db COMMAND --help' describes one.\n\nExample:\n  kelso db build --pieces 6\n");
}

ExitStatus run_db(Arguments arguments) {
  const std::string first = arguments.empty() ? "" : arguments.front();
  if (first == "--help" || first == "-h") {
    print_db_overview();
    return ExitStatus::Done;
  }
  std::string names;
  for (const Command& command : kDbCommands) {
    if (first == command.name) {
      return static_cast<ExitStatus>(run_reporting_errors(
          "kelso db " + first, [&] { return command.run(arguments.subspan(1)); }));
    }
    names += fmt::format("{}{}", names.empty() ? "" : ", ", command.name);
  }
  throw UsageError(
      fmt::format("expected one of {}{}", names, arguments.empty() ? "" : ", not " + quote(first)));
}

}  // namespace

Command db_command() {
  return {"db", "build, probe and check the endgame tables", run_db};
}

}  // namespace kelso::cli

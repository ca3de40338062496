#include <fmt/core.h>

#include "bench/endgame/probe_speed.hpp"
#include "protocol/db/db_commands.hpp"

namespace kelso::cli {

ExitStatus run_db_bench(Arguments arguments) {
  CommandLine line({.usage = "kelso db bench [--dir DIR]",
                    .description = "Times probes of random positions in warm tables.",
                    .example = "kelso db bench"});
  const FolderOption folder(line);
  if (!line.parse(arguments)) return ExitStatus::Done;

  const Tablebase tables(folder.to_read());
  print_warnings(tables.warnings());
  fmt::print("# split\tns a probe\tns from the cache\tmicroseconds to rank the moves\n");
  for (int pieces = 4; pieces <= tables.max_pieces(); ++pieces) {
    const int fewer = pieces / 2;
    if (const auto speed = endgame::measure_probes(tables, pieces - fewer, fewer)) {
      fmt::print("{}v{}\t{:.0f}\t{:.0f}\t{:.0f}\n", pieces - fewer, fewer,
                 speed->scattered_probe.count() * 1e9, speed->cached_probe.count() * 1e9,
                 speed->ranking.count() * 1e6);
    }
  }
  return ExitStatus::Done;
}

}  // namespace kelso::cli

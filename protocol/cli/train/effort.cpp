#include <fmt/format.h>

#include "bench/make/weights/effort/effort_training.hpp"
#include "engine/platform/files.hpp"
#include "protocol/cli/common/progress_line.hpp"
#include "protocol/cli/train/train_commands.hpp"

namespace kelso::cli {

ExitStatus run_train_effort(Arguments arguments) {
  std::string file;
  Settings settings{.hash_megabytes = 1, .endgame_pieces = 6};
  train::EffortSettings training;
  bool force = false;
  CommandLine line({.usage = "kelso-train effort OUTPUT [OPTION...]",
                    .description = "Trains the network by which the solver guesses the size of a "
                                   "proof.",
                    .example = "kelso-train effort effort.net --tables endgames"});
  line.text("OUTPUT", "the file to write", file);
  line.integer("--positions N", "positions to learn from (default: 20000000)", training.positions,
               1, 2'000'000'000);
  line.integer("--seed N", "another seed gives other positions (default: 1)", training.seed, 0,
               2'000'000'000);
  line.text("--tables DIR", "the endgame tables, of which six pieces are used",
            settings.endgame_path);
  add_force_flag(line, force);
  if (!line.parse(arguments)) return ExitStatus::Done;

  Destination output = claim_output(path_from_text(file), {}, force);
  Engine engine(settings);
  ProgressLine progress;
  output.write(train::train_effort(engine, training, [&](double done, double error) {
    progress.update(done, fmt::format("training, error {:.2f} bits", error));
  }));
  output.commit();
  return ExitStatus::Done;
}

}  // namespace kelso::cli

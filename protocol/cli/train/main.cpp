#include <array>
#include <string>
#include <vector>

#include "protocol/cli/common/subcommands.hpp"
#include "protocol/cli/train/train_commands.hpp"

namespace kelso::cli {
namespace {

constexpr auto kTrainCommands = std::to_array<Command>({
    {"loop", "play, fit and test, generation after generation", run_train_loop},
    {"play", "play games to learn from", run_train_play},
    {"fit", "fit weights to games", run_train_fit},
    {"test", "play other weights or search numbers against the engine", run_train_test},
    {"tune", "tune the numbers of the search", run_train_tune},
    {"effort", "train the solver's network", run_train_effort},
});

constexpr Subcommands kTrainer{
    .name = "kelso-train",
    .description = "Trains the weights of Kelso's network, and tunes its search.",
    .example = "kelso-train loop training --threads 8",
    .commands = kTrainCommands};

}  // namespace
}  // namespace kelso::cli

int main(int argc, char** argv) {
  const std::vector<std::string> arguments(argv + 1, argv + argc);
  return kelso::cli::run_reporting_errors("kelso-train",
                                          [&] { return kelso::cli::kTrainer.run(arguments); });
}

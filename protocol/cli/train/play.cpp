#include "bench/match/schedule.hpp"
#include "engine/games/openings.hpp"
#include "engine/platform/files.hpp"
#include "protocol/cli/common/progress_line.hpp"
#include "protocol/cli/train/train_commands.hpp"

namespace kelso::cli {

void add_self_play_flags(CommandLine& line, train::SelfPlaySettings& settings) {
  line.integer("--games N", "games to play (default: 100000)", settings.games, 1, 1'000'000'000);
  line.integer("--nodes N", "nodes for each move (default: 2000)", settings.nodes, 1,
               1'000'000'000);
  line.option("--openings SET", "a deck or a file of openings (default: random moves)",
              [&](const std::string& set) {
                for (const Opening& opening : load_openings(set)) {
                  print_note(opening.warnings);
                  settings.openings.push_back(opening.game);
                }
              });
  line.percent("--scattered PERCENT",
               "the share of games that begin with 7 to 12 pieces on random squares (default: 0)",
               settings.scattered);
  line.integer("--seed N", "another seed gives other games (default: 1)", settings.seed, 0,
               2'000'000'000);
  line.integer("--threads N", "threads to work with (default: 1)", settings.threads, 1, 1024);
  line.option("--tables DIR", "end games at these endgame tables (default: at four pieces)",
              [&](const std::string& folder) {
                settings.engine.endgame_path = folder;
                settings.engine.endgame_pieces = Settings{}.endgame_pieces;
              });
}

void play_showing_progress(const train::SelfPlaySettings& settings) {
  ProgressLine progress;
  train::run_self_play(settings, [&](double fraction) { progress.update(fraction, "playing"); });
}

ExitStatus run_train_play(Arguments arguments) {
  train::SelfPlaySettings settings;
  CommandLine line({.usage = "kelso-train play DIR [OPTION...]",
                    .description =
                        "Plays fast games and writes their positions, scores and results. "
                        "Run it again to resume.",
                    .example = "kelso-train play games --games 500000 --shard 1/8"});
  line.option("DIR", "the folder for the games",
              [&](const std::string& folder) { settings.folder = path_from_text(folder); });
  line.text("--weights FILE",
            "the weights to play with, or 'handwritten' (default: the embedded ones)",
            settings.engine.eval_file);
  add_self_play_flags(line, settings);
  line.option("--shard I/N", "play only part I of N", [&](const std::string& text) {
    const match::Shard shard = match::parse_shard(text);
    settings.shard = shard.index - 1;
    settings.shard_count = shard.count;
  });
  if (line.parse(arguments)) play_showing_progress(settings);
  return ExitStatus::Done;
}

}  // namespace kelso::cli

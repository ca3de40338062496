#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <vector>

#include "bench/make/weights/training_data.hpp"
#include "engine/endgame/tablebase.hpp"
#include "engine/engine.hpp"
#include "engine/support/random.hpp"

namespace kelso::train {

struct SelfPlaySettings {
  std::filesystem::path folder;
  Settings engine{.hash_megabytes = 1, .endgame_pieces = 4};
  std::uint64_t games = 100'000;
  std::uint64_t games_per_file = 1000;
  std::uint64_t nodes = 2000;
  /// Where games begin. With none, they begin with random moves.
  std::vector<Game> openings;
  /// The share of games that begin with a scattered ending, not an opening.
  double scattered = 0;
  std::uint64_t seed = 1;
  int threads = 1;

  /// Of every `shard_count` files, this run makes the one at `shard`, counting from 0.
  int shard = 0;
  int shard_count = 1;
};

/// The tablebase in the folder at a UTF-8 path, which must exist, or for "" the embedded one.
Tablebase open_tablebase(const std::string& folder);

/// Plays one game from a random start. If it reaches `tablebase`, that gives the result.
TrainingGame play_training_game(Engine& engine, const Tablebase& tablebase,
                                const SelfPlaySettings& settings, Random& random);

/// Fills the folder with files of games. Each file depends only on the settings and its number,
/// and one that is already there is kept, so a run resumes and machines can share the work.
void run_self_play(const SelfPlaySettings& settings,
                   const std::function<void(double)>& on_progress);

}  // namespace kelso::train

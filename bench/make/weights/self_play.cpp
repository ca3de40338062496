#include "bench/make/weights/self_play.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "bench/make/weights/starts.hpp"
#include "engine/endgame/tablebase.hpp"
#include "engine/platform/files.hpp"
#include "engine/support/parallel.hpp"

namespace kelso::train {
namespace {

// A game is given up as drawn after this much shuffling, and as won at this lead.
constexpr int kShufflePlies = 30;
constexpr Score kHopeless = 350_cp;

// The network must also judge what the search looks at and good play avoids.
constexpr double kRandomMoveChance = 0.02;

// These games go on to the end, so that the network knows lopsided boards and small endings.
constexpr double kPlayOutChance = 0.25;

// How long a game that has reached the tablebase goes on, to show the network the positions nearby.
constexpr int kWanderPlies = 36;

Wdl for_black(const Position& position, Wdl value) {
  return position.side_to_move() == Side::Black ? value : -value;
}

// A quicker win counts for more, so that the network learns to make progress.
Score score_of(Outcome outcome) {
  if (outcome.value == Wdl::Draw) return kDraw;
  const Score win(260 - 2 * std::min(outcome.plies, kQuietPlyLimit));
  return outcome.value == Wdl::Win ? win : -win;
}

// A random move, but rarely one that gives a piece away.
Move plausible_move(const Game& game, Random& random) {
  const MoveList moves = game.legal_moves();
  Move move = random.pick(moves);
  for (int tries = 0; tries < 3 && must_jump(game.position().after(move)); ++tries)
    move = random.pick(moves);
  return move;
}

// Adds positions with the tablebase's own values, which cost no search.
void wander(Game game, const Tablebase& tablebase, TrainingGame& record, Random& random) {
  for (int ply = 0; ply < kWanderPlies && !game.ending(); ++ply) {
    const Position position = game.position();
    if (const auto outcome = must_jump(position) ? std::nullopt : tablebase.outcome(position))
      record.positions.push_back({position, score_of(*outcome), true});
    game.play(plausible_move(game, random));
  }
}

}  // namespace

Tablebase open_tablebase(const std::string& folder) {
  return folder.empty() ? Tablebase() : Tablebase(path_from_text(folder));
}

TrainingGame play_training_game(Engine& engine, const Tablebase& tablebase,
                                const SelfPlaySettings& settings, Random& random) {
  const bool scattered = random.fraction() < settings.scattered;
  Game game = [&] {
    if (scattered) return scattered_ending(engine, random);
    if (settings.openings.empty()) return random_opening(engine, random);
    return varied_opening(settings.openings, engine, random);
  }();
  const bool plays_out = random.fraction() < kPlayOutChance;
  // Most of a whole game's moves are in its ending, and the earlier phases need as much practice.
  constexpr std::array kFewestPieces = {0, 0, 0, 9, 10, 11, 12, 13};
  const int fewest_pieces = plays_out || scattered ? 0 : random.pick(kFewestPieces);
  TrainingGame record;
  while (!game.ending() && game.quiet_plies() < kShufflePlies) {
    const Position position = game.position();
    if (const auto value = tablebase.value(position)) {
      record.result_for_black = for_black(position, *value);
      wander(game, tablebase, record, random);
      return record;
    }
    const MoveList moves = game.legal_moves();
    if (moves.size() == 1) {
      game.play(moves.front());
      continue;
    }

    const SearchResult result = engine.search(game, {.nodes = settings.nodes});
    const Score score = result.score();
    if (!must_jump(position)) record.positions.push_back({position, score});
    if (!plays_out && abs(score) >= kHopeless) {
      record.result_for_black = for_black(position, score > kDraw ? Wdl::Win : Wdl::Loss);
      return record;
    }
    if (position.piece_count() < fewest_pieces && !must_jump(position)) return record;

    const Move move =
        random.fraction() < kRandomMoveChance ? random.pick(moves) : *result.best_move();
    if (move != result.best_move() && !record.positions.empty())
      record.positions.back().deviated = true;
    game.play(move);
  }
  const bool lost = game.ending() == Ending::NoMoves;
  record.result_for_black = for_black(game.position(), lost ? Wdl::Loss : Wdl::Draw);
  return record;
}

void run_self_play(const SelfPlaySettings& settings,
                   const std::function<void(double)>& on_progress) {
  create_directories(settings.folder);
  const auto path_of = [&](std::uint64_t file) {
    return settings.folder / fmt::format("seed{}-{:06}{}", settings.seed, file, kGamesExtension);
  };
  std::vector<std::uint64_t> missing;
  for (std::uint64_t file = settings.shard; file * settings.games_per_file < settings.games;
       file += settings.shard_count) {
    if (!exists(path_of(file))) missing.push_back(file);
  }

  const Tablebase tablebase = open_tablebase(settings.engine.endgame_path);
  for_each_index(missing.size(), settings.threads, [&](std::size_t index) {
    on_progress(static_cast<double>(index) / static_cast<double>(missing.size()));
    const std::uint64_t file = missing[index];
    Engine engine(settings.engine);
    Random random(settings.seed << 32 ^ file);
    std::vector<TrainingGame> games(
        std::min(settings.games_per_file, settings.games - file * settings.games_per_file));
    for (TrainingGame& game : games) game = play_training_game(engine, tablebase, settings, random);
    write_file(path_of(file), encode_games(games));
  });
}

}  // namespace kelso::train

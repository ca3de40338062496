#include "bench/train/arena.hpp"

#include <mutex>

#include "bench/parallel.hpp"
#include "engine/support/random.hpp"

namespace kelso::train {
namespace {

// Level openings are nearly all drawn, and a draw says nothing.
Game unbalanced_opening(Engine& judge, Random& random) {
  while (true) {
    Game game;
    for (int plies = 4 + random.below(7); plies > 0 && !game.ending(); --plies) {
      game.play(random.pick(game.legal_moves()));
    }
    const auto lead_is = [&](std::uint64_t nodes, Score least, Score most) {
      const Score lead = abs(judge.search(game, {.nodes = nodes}).score());
      return lead >= least && lead <= most;
    };
    if (lead_is(500, 20_cp, 90_cp) && lead_is(5000, 30_cp, 70_cp)) return game;
  }
}

// Ends a game early once both sides have agreed for a while on how it will end.
class Agreement {
 public:
  std::optional<Wdl> add(const Game& game, Score score) {
    const Score for_black = game.position().side_to_move() == Side::Black ? score : -score;
    black_ahead_ = for_black >= kWinningLead ? black_ahead_ + 1 : 0;
    white_ahead_ = for_black <= -kWinningLead ? white_ahead_ + 1 : 0;
    level_ = abs(score) <= kLevel ? level_ + 1 : 0;
    if (black_ahead_ >= 4 || white_ahead_ >= 4) return score > kDraw ? Wdl::Win : Wdl::Loss;
    if (level_ >= 10 && game.position().piece_count() <= 12) return Wdl::Draw;
    return std::nullopt;
  }

 private:
  static constexpr Score kWinningLead = 220_cp;
  static constexpr Score kLevel = 10_cp;

  int black_ahead_ = 0;
  int white_ahead_ = 0;
  int level_ = 0;
};

// Returns the first contestant's half points. Contestant `mover` has the move in `game`.
int play_game(Game game, int mover, std::array<Engine, 2>& engines,
              const std::array<Contestant, 2>& contestants, const Tablebase& tables,
              PairResult& result) {
  const auto half_points = [&](Wdl value) { return static_cast<int>(mover == 0 ? value : -value); };
  for (Engine& engine : engines) engine.new_game();
  for (Agreement agreement; !game.ending(); mover = 1 - mover) {
    if (const auto value = tables.value(game.position())) return half_points(*value);
    if (const MoveList moves = game.legal_moves(); moves.size() == 1) {
      game.play(moves.front());
      continue;
    }
    const SearchResult found = engines[mover].search(game, {.nodes = contestants[mover].nodes});
    result.thinking[mover] += found.time;
    if (const auto value = agreement.add(game, found.score())) return half_points(*value);
    game.play(*found.best_move());
  }
  return half_points(game.ending() == Ending::NoMoves ? Wdl::Loss : Wdl::Draw);
}

}  // namespace

PairResult play_pair(const std::array<Contestant, 2>& contestants, const Tablebase& tables,
                     std::uint64_t seed) {
  std::array engines = {Engine(contestants[0].settings), Engine(contestants[1].settings)};
  Random random(seed);
  const Game opening = unbalanced_opening(engines[1], random);
  PairResult result;
  for (const int first : {0, 1}) {
    result.half_points[first] = play_game(opening, first, engines, contestants, tables, result);
  }
  return result;
}

ArenaResult run_arena(const ArenaSettings& settings,
                      const std::function<void(const ArenaResult&)>& on_pair) {
  ArenaResult total;
  if (settings.sprt) total.test.emplace(*settings.sprt);
  std::mutex mutex;
  std::atomic<bool> decided = false;
  for_each_index((settings.games + 1) / 2, settings.threads, [&](std::size_t index) {
    if (decided) return;
    const auto [points, thinking] =
        play_pair(settings.contestants, settings.tables, settings.seed << 32 ^ index);
    const std::scoped_lock lock(mutex);
    for (const int i : {0, 1}) {
      total.tally.add_game(points[i]);
      total.thinking[i] += thinking[i];
    }
    total.tally.join(points[0], points[1]);
    if (total.test) total.test->add_pair(points[0] + points[1]);
    decided = total.test && total.test->decision() != match::SprtDecision::None;
    on_pair(total);
  });
  return total;
}

}  // namespace kelso::train

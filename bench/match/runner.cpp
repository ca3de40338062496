#include "bench/match/runner.hpp"

#include <algorithm>
#include <exception>
#include <mutex>
#include <thread>
#include <utility>

#include "engine/support/text.hpp"

namespace kelso::match {
namespace {

// Hands out a shard's unplayed games in order.
class GameQueue {
 public:
  GameQueue(std::int64_t games, Shard shard, const std::set<std::int64_t>& played)
      : shard_(shard), played_(played), next_(2 * shard.index - 1), last_(games) {}

  std::optional<std::int64_t> take() {
    while (next_ <= last_) {
      const std::int64_t number = next_;
      next_ += number % 2 == 1 ? 1 : 2 * shard_.count - 1;
      if (played_.contains(number)) continue;
      highest_taken_ = number;
      return number;
    }
    return std::nullopt;
  }

  void end_with_begun_pairs() {
    const std::int64_t begun = std::max(highest_taken_, played_.empty() ? 0 : *played_.rbegin());
    last_ = std::min(last_, begun + begun % 2);
  }

 private:
  Shard shard_;
  const std::set<std::int64_t>& played_;
  std::int64_t next_;
  std::int64_t last_;
  std::int64_t highest_taken_ = 0;
};

}  // namespace

Board::Board(const Schedule& schedule, PlayerFactory factory, int number)
    : plan_(schedule.plan()),
      factory_(std::move(factory)),
      number_(number),
      players_(plan_.entrants.size()) {}

void Board::check_players() {
  for (int entrant = 0; entrant < std::ssize(players_); ++entrant) {
    try {
      players_[entrant] = factory_(entrant, number_);
    } catch (const Error& error) {
      throw Error("engine " + quote(plan_.entrants[entrant].name) + ": " + error.what());
    }
  }
}

PlayedGame Board::play(const Fixture& fixture) {
  PlayedGame played{fixture.opening->game};
  BySide<Player*> players{};
  BySide<Limit> limits;
  for (const Side side : kBothSides) {
    limits[side] = plan_.entrants[fixture.entrants[side]].limit;
    try {
      players[side] = &ready_player(fixture.entrants[side]);
    } catch (const Forfeit& forfeit) {
      played.verdict = forfeit_by(side, forfeit);
      break;
    }
  }
  if (!is_forfeit(played.verdict.termination)) {
    played = referee_game(played.game, players, limits, plan_.rules);
  }
  if (is_forfeit(played.verdict.termination)) {
    players_[fixture.entrants[opposite(*played.verdict.winner)]].reset();
  }
  return played;
}

Player& Board::ready_player(int entrant) {
  std::unique_ptr<Player>& player = players_[entrant];
  try {
    if (player) player->new_game();
  } catch (const Forfeit&) {
    // It broke down after its last game, which is no fault in this one.
    player.reset();
  }
  if (!player) {
    player = factory_(entrant, number_);
    player->new_game();
  }
  return *player;
}

Runner::Runner(const Schedule& schedule, const PlayerFactory& factory, int concurrency,
               std::atomic<bool>& stop)
    : schedule_(schedule), stop_(stop) {
  for (int number = 1; number <= concurrency; ++number) {
    boards_.push_back(std::make_unique<Board>(schedule, factory, number));
  }
  boards_.front()->check_players();
}

void Runner::run(Shard shard, const std::set<std::int64_t>& played, bool begin_pairs,
                 const Listener& listener) {
  GameQueue queue(schedule_.games(), shard, played);
  if (!begin_pairs) queue.end_with_begun_pairs();
  std::mutex mutex;
  std::exception_ptr failure;

  const auto work = [&](std::unique_ptr<Board> board) {
    std::unique_lock lock(mutex);
    try {
      while (const std::optional<std::int64_t> number = stop_ ? std::nullopt : queue.take()) {
        const Fixture fixture = schedule_.fixture(*number);
        lock.unlock();
        const PlayedGame game = board->play(fixture);
        lock.lock();
        // Whatever stops the match may have hit the player too.
        if (failure || (stop_ && is_forfeit(game.verdict.termination))) break;
        if (!listener(fixture, game)) queue.end_with_begun_pairs();
      }
    } catch (const Abandoned&) {
      stop_ = true;
    } catch (...) {
      if (!lock) lock.lock();
      if (!failure) failure = std::current_exception();
      stop_ = true;
    }
  };
  {
    std::vector<std::jthread> threads;
    threads.reserve(boards_.size());
    for (std::unique_ptr<Board>& board : boards_) threads.emplace_back(work, std::move(board));
  }
  boards_.clear();
  if (failure) std::rethrow_exception(failure);
}

}  // namespace kelso::match

#include "bench/make/book/builder.hpp"

#include <algorithm>
#include <mutex>
#include <set>
#include <span>
#include <utility>
#include <vector>

#include "bench/make/book/drop_out.hpp"
#include "bench/make/book/graph.hpp"
#include "bench/make/book/resuming.hpp"
#include "engine/engine.hpp"
#include "engine/support/error.hpp"
#include "engine/support/parallel.hpp"

namespace kelso::book {
namespace {

using Clock = std::chrono::steady_clock;

// The best lines from a position on the way to an opening mostly lead into the openings, so it gets
// only this part of an opening's searches.
constexpr int kShareOnTheWay = 8;

// So many played positions, which are neighbours, go to a thread at a time.
constexpr std::size_t kPlayedPerTask = 256;

struct Root {
  Position position;
  std::uint32_t searches;
};

// The openings, and then the positions before them, backwards, so that each can build on the last.
std::vector<Root> roots_of(std::span<const Game> openings, int searches) {
  std::vector<Root> roots;
  std::set<Position, PositionOrder> seen;
  std::vector<std::span<const Position>> ways;
  for (const Game& game : openings) ways.push_back(game.positions());
  for (int due = searches; !ways.empty(); due = std::max(searches / kShareOnTheWay, 1)) {
    for (std::span<const Position>& way : ways) {
      const std::optional<Junction> junction = junction_from(way.back());
      if (junction && seen.insert(junction->position).second) {
        roots.push_back({junction->position, static_cast<std::uint32_t>(due)});
      }
      way = way.first(way.size() - 1);
    }
    std::erase_if(ways, [](std::span<const Position> way) { return way.empty(); });
  }
  return roots;
}

// The first position in the next `choices` of good play where the book has no good move.
std::optional<Position> first_gap(const Entries& book, const Position& position, int choices) {
  if (!has_good_move(book, position)) return position;
  if (choices == 1) return std::nullopt;
  for (const Move move : book.at(position).good_moves()) {
    const std::optional<Junction> next = junction_after(position, move);
    if (!next) continue;
    if (const auto gap = first_gap(book, next->position, choices - 1)) return gap;
  }
  return std::nullopt;
}

// Each thread stays with one opening until it is done. Its searches are then neighbours, and each
// finds much of its tree in the transposition table.
class Builder {
 public:
  Builder(Entries book, const Repertoire& repertoire, const BuildSettings& settings,
          const BuildClient& client)
      : graph_(std::move(book)),
        repertoire_(&repertoire),
        roots_(roots_of(repertoire.openings, settings.searches)),
        shallow_(positions_to_deepen(graph_.book(), settings)),
        settings_(&settings),
        client_(&client),
        total_(static_cast<double>(shallow_.size())) {
    for (const Root& root : roots_) {
      total_ += root.searches;
      done_ += std::min(graph_.searches_spent_on(root.position, settings.width), root.searches);
    }
    if (roots_.empty() && repertoire.played.empty() && repertoire.lost.empty())
      throw Error("no opening has a position with a choice of moves");
    total_ += static_cast<double>(count_unsettled(repertoire.played));
    for (const LostGame& lost : repertoire.lost) {
      if (needs_work(lost))
        total_ += static_cast<double>(count_unsettled(lost.positions()) + settings.searches);
    }
  }

  BuildResult run() && {
    try {
      share_out(shallow_.size(), &Builder::deepen);
      // A later line can overturn a value in an earlier one, and leave that without a good move.
      while (!stopped_ && has_work()) {
        share_out((repertoire_->played.size() + kPlayedPerTask - 1) / kPlayedPerTask,
                  &Builder::cover_played);
        share_out(roots_.size(), &Builder::grow_opening);
        share_out(repertoire_->lost.size(), &Builder::mend);
      }
    } catch (...) {
      save();
      throw;
    }
    save();
    return {std::move(graph_).book(), !stopped_};
  }

 private:
  using Lock = std::unique_lock<std::mutex>;

  // Is called with the lock held, and gives it up only while it searches.
  using Task = void (Builder::*)(std::size_t index, Engine& engine, Lock& lock);

  void share_out(std::size_t count, Task task) {
    if (count == 0) return;
    const auto workers = static_cast<int>(std::min<std::size_t>(settings_->threads, count));
    Settings engine_settings = settings_->engine;
    engine_settings.multi_pv = 1;
    engine_settings.threads = settings_->threads / workers;
    std::size_t next = 0;
    for_each_index(workers, workers, [&](std::size_t /*worker*/) {
      try {
        Engine engine(engine_settings);
        Lock lock(mutex_);
        while (!stopped_ && next < count) (this->*task)(next++, engine, lock);
      } catch (...) {
        const std::scoped_lock lock(mutex_);
        stopped_ = true;
        throw;
      }
    });
  }

  void grow_opening(std::size_t index, Engine& engine, Lock& lock) {
    grow(roots_[index], engine, lock);
  }

  void cover_played(std::size_t index, Engine& engine, Lock& lock) {
    const auto rest = std::span(repertoire_->played).subspan(index * kPlayedPerTask);
    settle(rest.first(std::min(rest.size(), kPlayedPerTask)), engine, lock);
  }

  // If the better move fails its closer look, the game was lost earlier, and the work moves back.
  void mend(std::size_t index, Engine& engine, Lock& lock) {
    const LostGame& lost = repertoire_->lost[index];
    while (!stopped_ && needs_work(lost)) {
      settle(lost.positions(), engine, lock);
      if (const std::optional<Root> root = root_for(lost)) grow(*root, engine, lock);
    }
  }

  void grow(const Root& root, Engine& engine, Lock& lock) {
    while (const std::optional<Position> position = next_position(root)) {
      if (!may_go_on()) return;
      list_next_move(*position, engine, lock);
      graph_.count_search(root.position, settings_->width);
      count_step();
    }
  }

  void settle(std::span<const Position> positions, Engine& engine, Lock& lock) {
    for (const Position& position : positions) {
      if (graph_.is_settled(position)) continue;
      if (!may_go_on()) return;
      if (graph_.book().contains(position)) graph_.record(position, std::nullopt, 0);
      while (!has_good_move(graph_.book(), position)) list_next_move(position, engine, lock);
      count_step();
    }
  }

  void list_next_move(const Position& position, Engine& engine, Lock& lock) {
    const MoveList moves = graph_.moves_to_search(position);
    const bool is_first = !graph_.book().contains(position);
    std::optional<Line> found;
    if (!moves.empty()) found = search(position, moves, is_first, engine, lock);
    graph_.record(position, found, recorded_nodes(*settings_));
  }

  // Lists as many of the leaf moves as before, and at least the best: the estimate for the
  // unlisted ones came from a shallow search too.
  void deepen(std::size_t index, Engine& engine, Lock& lock) {
    if (!may_go_on()) return;
    const Position& position = shallow_[index];
    MoveList moves = graph_.leaf_moves(position);
    const auto listed = std::ranges::count_if(
        graph_.book().at(position).moves,
        [&](const ListedMove& earlier) { return moves.contains(earlier.move); });
    std::vector<Line> found;
    while (!moves.empty() && (found.empty() || std::ssize(found) < listed)) {
      found.push_back(search(position, moves, found.empty(), engine, lock));
      moves.erase_if([&](Move move) { return move == found.back().moves.front(); });
    }
    graph_.rescore(position, found, recorded_nodes(*settings_));
    count_step();
  }

  Line search(const Position& position, const MoveList& moves, bool is_first, Engine& engine,
              Lock& lock) const {
    const SearchLimits limits{.nodes = is_first ? settings_->nodes : (settings_->nodes + 1) / 2,
                              .only_moves = moves,
                              .analysis = true};
    lock.unlock();
    Line best = engine.search(Game(position), limits).lines.front();
    lock.lock();
    return best;
  }

  std::optional<Position> next_position(const Root& root) const {
    const Entries& book = graph_.book();
    if (graph_.searches_spent_on(root.position, settings_->width) < root.searches) {
      if (const auto exit = likeliest_exit(book, root.position, Score(settings_->width)))
        return exit;
    }
    // However few the searches, the book has a move at each opening, and an answer to it.
    return first_gap(book, root.position, 2);
  }

  std::optional<Root> root_for(const LostGame& lost) const {
    const std::optional<int> ply = losing_ply(graph_.book(), lost);
    if (!ply) return std::nullopt;
    return Root{lost.game.positions()[*ply], static_cast<std::uint32_t>(settings_->searches)};
  }

  std::ptrdiff_t count_unsettled(std::span<const Position> positions) const {
    return std::ranges::count_if(
        positions, [&](const Position& position) { return !graph_.is_settled(position); });
  }

  bool needs_work(const Root& root) const { return next_position(root).has_value(); }

  bool needs_work(const LostGame& lost) const {
    const std::optional<Root> root = root_for(lost);
    return count_unsettled(lost.positions()) > 0 || (root && needs_work(*root));
  }

  bool has_work() const {
    const auto is_due = [&](const auto& part) { return needs_work(part); };
    return count_unsettled(repertoire_->played) > 0 || std::ranges::any_of(roots_, is_due) ||
           std::ranges::any_of(repertoire_->lost, is_due);
  }

  bool may_go_on() {
    stopped_ =
        stopped_ || !client_->on_progress(done_ / std::max(total_, done_ + 1), graph_.book());
    return !stopped_;
  }

  void count_step() {
    ++done_;
    unsaved_ = true;
    if (settings_->save_interval && Clock::now() - saved_ >= *settings_->save_interval) save();
  }

  void save() {
    if (std::exchange(unsaved_, false)) client_->save(graph_.book());
    saved_ = Clock::now();
  }

  Graph graph_;
  const Repertoire* repertoire_;
  std::vector<Root> roots_;
  std::vector<Position> shallow_;
  const BuildSettings* settings_;
  const BuildClient* client_;
  std::mutex mutex_;
  double total_;
  double done_ = 0;
  bool stopped_ = false;
  bool unsaved_ = false;
  Clock::time_point saved_ = Clock::now();
};

}  // namespace

BuildResult build(Entries book, const Repertoire& repertoire, const BuildSettings& settings,
                  const BuildClient& client) {
  return Builder(std::move(book), repertoire, settings, client).run();
}

}  // namespace kelso::book

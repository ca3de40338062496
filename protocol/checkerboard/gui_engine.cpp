#include "protocol/checkerboard/gui_engine.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <utility>

#include "engine/proof/solution.hpp"
#include "protocol/checkerboard/code_page.hpp"
#include "protocol/checkerboard/history.hpp"
#include "protocol/checkerboard/status_line.hpp"

// The half of GuiEngine that searches; gui_commands.cpp has the rest.

namespace kelso::checkerboard {
namespace {

Claim claim_for(const Line& line) {
  if (!line.certain) return Claim::Unknown;
  if (!is_decisive(line.score)) return Claim::Draw;
  return line.score > kDraw ? Claim::Win : Claim::Loss;
}

void add_other_moves(std::vector<Line>& lines, const std::vector<Line>& all) {
  lines.resize(1);
  for (const Line& line : all) {
    if (line.moves.front() != lines.front().moves.front()) lines.push_back(line);
  }
}

}  // namespace

SearchLimits limits_for(const Timing& timing, const Settings& settings) {
  // With all scores on show, a book move or a weak level would show too few. And the GUI does not
  // say when it is analysing, so a forced move always needs a real score.
  SearchLimits limits{
      .clock = timing.clock(), .analysis = settings.multi_pv > 1, .score_forced_move = true};
  if (limits.clock) return limits;
  if (timing.seconds >= kInfiniteSeconds / 2) return {.analysis = true};

  const Milliseconds time(timing.seconds > 0 ? std::llround(timing.seconds * 1000) : 0);
  limits.move_time = time;
  if (!timing.is_exact()) {
    // An average is a clock for some moves, which lets hard ones borrow from easy ones.
    constexpr int kMoves = 10;
    const Milliseconds overhead = std::min(Milliseconds(settings.move_overhead_ms), time);
    limits.clock = GameClock{.remaining = kMoves * (time + overhead), .moves_to_go = kMoves};
    limits.move_time = 3 * time;
  }
  return limits;
}

Claim GuiEngine::get_move(Board& board, int colour, const Timing& timing, char* status,
                          int& play_now, MoveRecord& move) {
  const Position position = position_of(board, colour);
  if (!has_legal_move(position)) {
    write_status(status, "no legal move");
    return Claim::Loss;
  }
  const std::scoped_lock lock(engine_mutex_);
  const Game game = prepare_search(position);
  SearchLimits limits = limits_for(timing, engine_.settings());
  limits.analysis = limits.analysis || applied_.solves();
  auto [result, preface] = think(game, limits, status, play_now);
  if (result.from_book) add_other_moves(result.lines, engine_.book_lines(game));
  write_status(status, to_code_page(take_warning() + preface +
                                    status_line(result, level_under(limits), result.time)));
  board = board_of(position.after(*result.best_move()));
  move = record_of(position, *result.best_move());
  return claim_for(result.lines.front());
}

Game GuiEngine::prepare_search(const Position& position) {
  const std::scoped_lock lock(state_mutex_);
  apply_waiting_changes();
  return game_to_search(position, history_, engine_.settings().capture_rule());
}

GuiEngine::Progress GuiEngine::think(const Game& game, const SearchLimits& limits, char* status,
                                     int& play_now) {
  using Clock = SearchControl::Clock;
  const Clock::time_point started = Clock::now();
  const int level = level_under(limits);
  SearchControl control;
  std::mutex latest_mutex;
  Progress latest;
  const Keep keep = [&](const Progress& progress) {
    const std::scoped_lock lock(latest_mutex);
    latest = progress;
  };

  Clock::time_point shown = started;
  const auto look = [&] {
    if (std::atomic_ref(play_now) != 0) control.stop();
    // The GUI redraws the line ten times a second.
    if (Clock::now() - shown < Milliseconds(50)) return;
    shown = Clock::now();
    const std::scoped_lock lock(latest_mutex);
    write_status(status, latest.preface + status_line(latest.result, level, shown - started));
  };
  look();
  thread_.run(
      [&] {
        if (applied_.solves()) return solve(game, limits, control, keep);
        search(game, limits, control, keep);
      },
      look);
  return latest;
}

void GuiEngine::search(const Game& game, const SearchLimits& limits, const SearchControl& control,
                       const Keep& keep) {
  keep(
      {engine_.search(game, limits, control, [&](const SearchResult& so_far) { keep({so_far}); })});
}

void GuiEngine::solve(const Game& game, SearchLimits limits, const SearchControl& control,
                      const Keep& keep) {
  if (const std::optional<GameClock> clock = limits.clock) {
    constexpr int kMovesLeft = 20;
    limits.move_time = clock->remaining / (clock->moves_to_go.value_or(kMovesLeft) + 1);
  }
  const auto report = [&](const proof::Finding& so_far) {
    SearchResult guess{.nodes = so_far.nodes, .time = so_far.time};
    if (!so_far.guess.moves.empty()) guess.lines = {so_far.guess};
    keep({guess, solving_status(so_far)});
  };
  const proof::Solution solution =
      proof::find_solution(engine_, game, limits, {.on_progress = report}, control);
  keep({solution.search, solving_status(solution.finding)});
}

int GuiEngine::level_under(const SearchLimits& limits) const {
  return limits.analysis ? kFullSkill : engine_.settings().skill_level;
}

// It goes before the score, since the end of the line is out of sight.
std::string GuiEngine::take_warning() {
  const std::scoped_lock lock(state_mutex_);
  for (std::string& text : engine_.take_warnings()) warn(std::move(text));
  if (warnings_.empty()) return "";
  const std::string text = "warning: " + warnings_.front() + "  ";
  warnings_.erase(warnings_.begin());
  return text;
}

// The caller holds state_mutex_.
void GuiEngine::warn(std::string text) {
  constexpr std::size_t kMostWaiting = 8;
  if (warnings_.size() == kMostWaiting || std::ranges::count(warnings_, text) > 0) return;
  warnings_.push_back(std::move(text));
}

}  // namespace kelso::checkerboard

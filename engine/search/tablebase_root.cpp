#include "engine/search/tablebase_root.hpp"

#include <algorithm>
#include <functional>
#include <utility>

namespace kelso {

TablebaseRoot::TablebaseRoot(const Tablebase& tablebase, const Game& game,
                             std::vector<MoveValue> ranked, int line_count, int line_plies)
    : tablebase_(tablebase),
      game_(game),
      ranked_(std::move(ranked)),
      line_count_(std::min<std::size_t>(line_count, ranked_.size())),
      line_plies_(line_plies),
      tablebase_lines_(ranked_.size()) {}

MoveList TablebaseRoot::candidates() const {
  const RankedMove& last = ranked_[line_count_ - 1];
  MoveList moves;
  for (const MoveValue& ranked : ranked_) {
    if (ranked.plies_to_end && moves.size() >= static_cast<int>(line_count_)) continue;
    const bool as_good = last.outcome.value == Wdl::Draw
                             ? ranked.rank >= last.rank
                             : ranked.outcome.value >= last.outcome.value;
    if (as_good) moves.push_back(ranked.move);
  }
  return moves;
}

void TablebaseRoot::correct(SearchResult& result) {
  // A searched line stands if it is a draw, or reaches the end that the tablebase promises.
  const RankedMove& best = ranked_.front();
  std::vector<Line> lines;
  for (Line& line : result.lines) {
    const auto ranked = std::ranges::find(ranked_, line.moves[0], &RankedMove::move);
    const Wdl value = ranked->outcome.value;
    if (value == Wdl::Draw) {
      lines.push_back({kDraw, std::move(line.moves), true, ranked->spoiled});
    } else if (!ranked->plies_to_end && plies_to_end(line.score) &&
               (line.score > kDraw) == (value == Wdl::Win)) {
      lines.push_back(std::move(line));
    } else if (ranked->plies_to_end || ranked->rank == best.rank ||
               (value == Wdl::Loss && best.outcome.value == value &&
                best.outcome.plies < result.depth.value())) {
      // The tablebase looks no further than the next capture or man move, and the search saw past
      // it.
      lines.push_back(tablebase_line(ranked - ranked_.begin()));
    }
  }
  for (std::size_t index = 0; lines.size() < line_count_; ++index) {
    const auto is_listed = [&](const Line& line) { return line.moves[0] == ranked_[index].move; };
    if (std::ranges::none_of(lines, is_listed)) lines.push_back(tablebase_line(index));
  }
  std::ranges::stable_sort(lines, std::greater{}, &Line::score);
  result.lines = std::move(lines);
  result.tablebase_hits += ranked_.size();
}

Line TablebaseRoot::tablebase_line(std::size_t index) {
  Line& line = tablebase_lines_[index];
  if (line.moves.empty()) {
    const MoveValue& ranked = ranked_[index];
    line = {tablebase_score(ranked.outcome.value, ranked.outcome.plies), line_after(ranked), true,
            ranked.spoiled};
    line.moves.insert(line.moves.begin(), ranked.move);
    if (const std::optional<int> plies = ranked.plies_to_end) {
      line.score = ranked.outcome.value == Wdl::Win ? win_in(*plies) : loss_in(*plies);
    }
  }
  return line;
}

std::vector<Move> TablebaseRoot::line_after(const MoveValue& ranked) const {
  if (game_.plies() >= kMaxGamePlies) return {};
  Game next = game_;
  next.play(ranked.move);
  if (ranked.plies_to_end) return tablebase_.best_line(std::move(next), kMaxGamePlies);
  if (line_plies_ > 2) return tablebase_.best_line(std::move(next), line_plies_ - 1);
  // A reply to ponder on is not worth the time that best_line() may take.
  const auto replies = next.ending() ? std::nullopt : tablebase_.rank_moves(next);
  if (!replies) return {};
  return {replies->front().move};
}

}  // namespace kelso

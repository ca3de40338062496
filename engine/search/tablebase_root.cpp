#include "engine/search/tablebase_root.hpp"

#include <algorithm>
#include <functional>
#include <utility>

namespace kelso {

TablebaseRoot::TablebaseRoot(const Tablebase& tablebase, const Game& game,
                             std::vector<RankedMove> ranked, int line_count, int line_plies)
    : tablebase_(tablebase),
      game_(game),
      ranked_(std::move(ranked)),
      line_count_(std::min<std::size_t>(line_count, ranked_.size())),
      line_plies_(line_plies),
      tablebase_lines_(ranked_.size()) {}

MoveList TablebaseRoot::candidates() const {
  const RankedMove& last = ranked_[line_count_ - 1];
  MoveList moves;
  for (const RankedMove& ranked : ranked_) {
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
      lines.push_back({kDraw, std::move(line.moves), true});
    } else if (plies_to_end(line.score) && (line.score > kDraw) == (value == Wdl::Win)) {
      lines.push_back(std::move(line));
    } else if (ranked->rank == best.rank || (value == Wdl::Loss && best.outcome.value == value &&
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
    const RankedMove& ranked = ranked_[index];
    if (game_.plies() < kMaxGamePlies) {
      Game next = game_;
      next.play(ranked.move);
      if (line_plies_ > 2) {
        line.moves = tablebase_.best_line(std::move(next), line_plies_ - 1);
      } else if (const auto replies = tablebase_.rank_moves(next); replies && !next.ending()) {
        // Only a reply to ponder on is wanted, and the distance to the end may take time to find.
        line.moves = {replies->front().move};
      }
    }
    line.moves.insert(line.moves.begin(), ranked.move);
    line.score = tablebase_score(ranked.outcome.value, ranked.outcome.plies);
    line.certain = true;
  }
  return line;
}

}  // namespace kelso

#include "engine/search/value_root.hpp"

#include <algorithm>

namespace kelso {

std::optional<ValueRoot> ValueRoot::of(const Tablebase& tablebase, const Game& game,
                                       const MoveList& moves,
                                       const std::function<bool()>& must_stop) {
  const Position& position = game.position();
  const std::optional<Wdl> value = must_stop() ? std::nullopt : tablebase.value(position);
  if (!value || game.plies() >= kMaxGamePlies) return std::nullopt;
  ValueRoot root;
  Game next = game;
  for (const Move move : moves) {
    if (must_stop()) return std::nullopt;
    next.play(move);
    const bool is_drawn = has_legal_move(next.position()) && next.draw();
    const std::optional<Wdl> reply = is_drawn ? Wdl::Draw : tablebase.value(next.position());
    root.moves_.push_back({move, reply ? std::optional(-*reply) : std::nullopt});
    next.undo();
  }
  std::ranges::stable_sort(root.moves_, std::greater{}, &ValuedMove::value);
  const bool all_are_known = root.moves_.back().value.has_value();
  return all_are_known || root.moves_.front().value >= value ? std::optional(root) : std::nullopt;
}

MoveList ValueRoot::candidates(int line_count) const {
  const ValuedMove& last = moves_[std::min<std::size_t>(line_count, moves_.size()) - 1];
  MoveList moves;
  for (const ValuedMove& entry : moves_) {
    if (entry.value >= last.value) moves.push_back(entry.move);
  }
  return moves;
}

void ValueRoot::correct(SearchResult& result) const {
  for (Line& line : result.lines) {
    const std::optional<Wdl> value =
        std::ranges::find(moves_, line.moves[0], &ValuedMove::move)->value;
    if (!value) continue;
    const bool is_seen =
        is_decisive(line.score) && *value == (line.score > kDraw ? Wdl::Win : Wdl::Loss);
    if (!is_seen) line.score = tablebase_score(*value, kMaxPly);
    line.certain = true;
  }
  std::ranges::stable_sort(result.lines, std::greater{}, &Line::score);
  result.tablebase_hits += moves_.size();
}

}  // namespace kelso

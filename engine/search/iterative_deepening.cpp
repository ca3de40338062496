#include "engine/search/iterative_deepening.hpp"

#include <algorithm>
#include <cassert>
#include <functional>

#include "engine/board/move_generation.hpp"

namespace kelso {
namespace {

[[maybe_unused]] bool is_playable(const Game& game, const Line& line) {
  Position position = game.position();
  for (const Move move : line.moves) {
    if (!legal_moves(position, game.capture_rule()).contains(move)) return false;
    position = position.after(move);
  }
  return !line.moves.empty();
}

}  // namespace

IterativeDeepening::IterativeDeepening(SharedSearch& shared, TreeSearch& tree,
                                       std::span<const Move> moves, int line_count)
    : shared_(shared),
      tree_(tree),
      line_count_(std::min(line_count, static_cast<int>(moves.size()))) {
  assert(line_count_ >= 1);
  for (const Move move : moves) moves_.push_back({.line = {.moves = {move}}});
  last_.is_forced = moves.size() == 1;
}

void IterativeDeepening::lead(const ProgressCallback& on_progress) {
  tree_.start(shared_, true);
  const Depth last = std::clamp(shared_.limits.depth.value_or(kMaxDepth), 1_ply, kMaxDepth);
  for (Depth depth = 1_ply; depth <= last; depth += 1_ply) {
    const bool complete = iterate(depth);
    tree_.publish_counts();
    tree_.allow_stopping();
    if (complete) note_iteration(depth);
    // An unfinished iteration still counts: a move comes first in it only by proving better. With
    // several lines, its scores would be a mixture of two depths.
    if (complete || line_count_ == 1) {
      lines_.resize(line_count_);
      for (int rank = 0; rank < line_count_; ++rank) lines_[rank] = moves_[rank].line;
    }
    if (on_progress) on_progress(result());
    if (!complete || shared_.must_stop() || has_thought_enough()) return;
  }
}

void IterativeDeepening::help(int helper_number) {
  tree_.start(shared_, false);
  tree_.allow_stopping();
  // Helpers that stay out of step with the leader are ahead of it more often.
  const Depth stride = helper_number % 2 == 1 ? 2_ply : 1_ply;
  Depth depth = 1_ply;
  while (depth <= kMaxDepth && iterate(depth)) depth += stride;
  tree_.publish_counts();
}

void IterativeDeepening::note_iteration(Depth depth) {
  const RootMove& best = moves_.front();
  const bool same_move = !lines_.empty() && lines_.front().moves[0] == best.line.moves[0];
  last_.depth = depth;
  last_.stable_iterations = same_move ? last_.stable_iterations + 1 : 0;
  last_.score_drop = lines_.empty() ? 0_cp : lines_.front().score - best.line.score;
  last_.percent_on_best =
      100 * static_cast<double>(best.nodes) / static_cast<double>(tree_.nodes());
}

SearchResult IterativeDeepening::result() const {
  SearchResult result{.lines = lines_,
                      .depth = last_.depth,
                      .selective_depth = tree_.selective_depth(),
                      .nodes = shared_.nodes,
                      .tablebase_hits = shared_.tablebase_hits,
                      .hash_permille = shared_.tt.permille_full(),
                      .time = std::chrono::duration_cast<std::chrono::microseconds>(
                          shared_.time.elapsed(shared_.nodes))};
  assert(std::ssize(lines_) == line_count_);
  for (Line& line : result.lines) {
    assert(is_playable(shared_.game, line));
    line.certain = is_decisive(line.score);
  }
  return result;
}

// Returns false if the search was stopped first, as do the functions below.
bool IterativeDeepening::iterate(Depth depth) {
  for (int rank = 0; rank < line_count_; ++rank) {
    if (!settle_line(rank, depth)) return false;
  }
  std::ranges::stable_sort(std::span(moves_).first(line_count_), std::greater{},
                           [](const RootMove& move) { return move.line.score; });
  return true;
}

// Finds the best move from `rank` on. The aspiration window starts narrow around the last score,
// since that is much cheaper when it holds, and widens each time it does not.
bool IterativeDeepening::settle_line(int rank, Depth depth) {
  const Score expected = moves_[rank].line.score;
  Score margin = Score(shared_.tuning.aspiration_window) + abs(expected) / 16;
  Window window{-kInfinity, kInfinity};
  if (depth >= 4_ply && !is_decisive(expected)) window = {expected - margin, expected + margin};
  while (const auto score = search_from(rank, window, depth)) {
    margin = margin * 2;
    if (*score <= window.alpha) {
      window.alpha = is_decisive(*score - margin) ? -kInfinity : *score - margin;
    } else if (*score >= window.beta) {
      window.beta = is_decisive(*score + margin) ? kInfinity : *score + margin;
    } else {
      return true;
    }
  }
  return false;
}

// Searches the moves from `rank` on, and brings each one that proves best so far to that rank.
std::optional<Score> IterativeDeepening::search_from(int rank, Window window, Depth depth) {
  const auto first = moves_.begin() + rank;
  Score best = -kInfinity;
  for (auto move = first; move != moves_.end() && best < window.beta; ++move) {
    const std::uint64_t nodes_before = tree_.nodes();
    const int turn = static_cast<int>(move - first);
    const auto score = tree_.search_root_move(move->line.moves[0], turn, window, depth);
    move->nodes += tree_.nodes() - nodes_before;
    if (!score) return std::nullopt;
    best = std::max(best, *score);
    if (*score <= window.alpha) continue;

    window.alpha = move->line.score = *score;
    // A score above the window comes with no line, so the move keeps the one that it had.
    if (*score < window.beta) {
      const std::vector<Move> continuation = tree_.continuation();
      move->line.moves.resize(1);
      move->line.moves.insert(move->line.moves.end(), continuation.begin(), continuation.end());
    }
    std::rotate(first, move, move + 1);
  }
  return best;
}

bool IterativeDeepening::has_thought_enough() const {
  const SearchLimits& limits = shared_.limits;
  // Reductions can hide a quicker win, so the search goes well past one before it is believed.
  const auto is_well_past = [&](int plies) { return last_.depth >= Depth(2 * plies + 8); };
  const bool ends_are_known = std::ranges::all_of(lines_, [&](const Line& line) {
    const int plies = plies_to_end(line.score).value_or((kTablebaseWin - abs(line.score)).value());
    return is_decisive(line.score) && is_well_past(plies);
  });
  if (ends_are_known && !limits.depth) return true;
  if (limits.mate) {
    const int plies = 2 * std::clamp(*limits.mate, 0, kMaxPly) - 1;
    if (lines_.front().score >= win_in(plies) || is_well_past(plies)) return true;
  }
  return shared_.time.is_past_target(last_, shared_.nodes);
}

}  // namespace kelso

#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "engine/board/move.hpp"
#include "engine/eval/score.hpp"
#include "engine/search/depth.hpp"

namespace kelso {

/// A move with the play that is expected to follow it.
struct Line {
  Score score = kDraw;
  std::vector<Move> moves;

  /// The score is a win, loss or draw known from the tablebase or seen to the end, not an estimate.
  bool certain = false;

  /// What a draw from the tablebase would be without the 80-ply rule, if it is a win or a loss.
  std::optional<Wdl> spoiled = std::nullopt;
};

/// What a search has found, at the end or so far.
struct SearchResult {
  /// The move to play first, then the next best. Empty only when there is no legal move.
  std::vector<Line> lines;

  Depth depth = 0_ply;
  int selective_depth = 0;
  std::uint64_t nodes = 0;
  std::uint64_t tablebase_hits = 0;
  int hash_permille = 0;
  std::chrono::microseconds time{};

  /// The lines and their scores are the book's, and nothing was searched.
  bool from_book = false;

  std::optional<Move> best_move() const {
    return lines.empty() ? std::nullopt : std::optional(lines.front().moves.front());
  }

  /// The reply to ponder on.
  std::optional<Move> expected_reply() const {
    if (lines.empty() || lines.front().moves.size() < 2) return std::nullopt;
    return lines.front().moves[1];
  }

  Score score() const { return lines.empty() ? loss_in(0) : lines.front().score; }

  /// The best line, or a certain loss with no moves if there is no legal move.
  Line best_line() const {
    return lines.empty() ? Line{.score = score(), .certain = true} : lines.front();
  }

  std::uint64_t nodes_per_second() const {
    const auto microseconds = static_cast<double>(std::max<std::int64_t>(time.count(), 1));
    return static_cast<std::uint64_t>(static_cast<double>(nodes) * 1e6 / microseconds);
  }
};

/// Called on the searching thread after each iteration. Its last call has the final lines.
using ProgressCallback = std::function<void(const SearchResult&)>;

}  // namespace kelso

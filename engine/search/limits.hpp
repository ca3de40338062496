#pragma once

#include <chrono>
#include <cstdint>
#include <optional>

#include "engine/board/move.hpp"
#include "engine/search/depth.hpp"

namespace kelso {

using Milliseconds = std::chrono::milliseconds;

/// The clock of the side to move. The increment is added after the move.
struct GameClock {
  Milliseconds remaining{};
  Milliseconds increment{};
  std::optional<int> moves_to_go;
};

/// The first limit reached ends the search. With none it runs until it is stopped or has reached
/// kMaxDepth.
struct SearchLimits {
  std::optional<Depth> depth;
  std::optional<std::uint64_t> nodes;
  std::optional<Milliseconds> move_time;
  std::optional<GameClock> clock;

  /// The legal moves to choose among. Empty means all.
  MoveList only_moves;

  /// The score matters, not just the move: think even on a forced move, at full strength and
  /// without the book.
  bool analysis = false;

  /// Counts time in nodes, so that a game on a clock is the same on any machine.
  std::optional<int> nodes_per_millisecond;

  /// Looks for a win in at most this many moves, as an analysis. The search ends when it has one,
  /// or has gone well past that length without one.
  std::optional<int> mate;

  /// A timed search gives a forced move only a glance. With this it gets the whole move time, or a
  /// small part of its share of the clock, for a front end that shows the score.
  bool score_forced_move = false;

  bool is_timed() const { return move_time || clock; }
  bool is_unlimited() const { return !depth && !nodes && !mate && !is_timed(); }
};

}  // namespace kelso

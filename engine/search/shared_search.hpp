#pragma once

#include <atomic>
#include <cstdint>

#include "engine/board/game.hpp"
#include "engine/endgame/tablebase.hpp"
#include "engine/eval/network.hpp"
#include "engine/platform/kernel.hpp"
#include "engine/search/control.hpp"
#include "engine/search/limits.hpp"
#include "engine/search/time_manager.hpp"
#include "engine/search/transposition_table.hpp"
#include "engine/search/tuning.hpp"

namespace kelso {

/// What the threads of one search have in common.
struct SharedSearch {
  const Game& game;
  const SearchLimits& limits;
  const SearchControl& control;
  const TimeManager& time;
  const SearchTuning& tuning;
  TranspositionTable& tt;
  const Network* network;
  const Tablebase& tablebase;
  int tablebase_pieces;  ///< The most pieces with which to probe it.
  Kernel kernel;

  /// With so many pieces a win in the tablebase ends no line, since it shows no progress.
  int pieces_to_convert = 0;

  // On a cache line of their own, since every thread writes to them.
  alignas(64) std::atomic<bool> finished = false;
  std::atomic<std::uint64_t> nodes = 0;
  std::atomic<std::uint64_t> tablebase_hits = 0;

  bool must_stop() const {
    return finished || control.is_stopped() || (limits.nodes && nodes >= *limits.nodes) ||
           time.is_past_limit(nodes);
  }
};

}  // namespace kelso

#pragma once

#include <string>

#include "engine/engine.hpp"
#include "engine/play/colours.hpp"

namespace kelso::practice {

/// The sides as FEN and PDN name them.
inline constexpr play::Colours kColoursOfFen{play::Colour::Black, play::Colour::White};

/// The limit of each search that judges or suggests a move, unless another is given.
inline constexpr std::uint64_t kCoachNodes = 400'000;

struct Hint {
  Move move;
  std::string reason;  ///< In sentences.
};

/// The best line that starts with one of `moves`, at full strength. The tablebase gives it if it
/// can. The game must have a legal move.
Line best_line_among(Engine& engine, const Game& game, const MoveList& moves,
                     SearchLimits limits = {.nodes = kCoachNodes},
                     const SearchControl& control = {});

/// The best move and why. `limits` is for each of two searches. A side with no move is an Error.
Hint hint_for(Engine& engine, const Game& game, const SearchLimits& limits = {.nodes = kCoachNodes},
              play::Colours colours = kColoursOfFen, const SearchControl& control = {});

}  // namespace kelso::practice

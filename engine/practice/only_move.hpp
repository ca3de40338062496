#pragma once

#include <cstdint>
#include <optional>

#include "engine/engine.hpp"

namespace kelso::practice {

/// The one move that wins, or the one that does not lose.
struct OnlyMove {
  Wdl result;
  Line line;  ///< Starts with the move.
};

/// Scores between these two bounds say neither that a game is won nor that it is drawn.
struct Margins {
  Score drawn;
  Score won;
};

inline constexpr Margins kStrictMargins{20_cp, 130_cp};

/// For a short search, which should let through whatever a long one may accept.
inline constexpr Margins kLooseMargins{45_cp, 85_cp};

/// Asks the tablebase, or else searches the best move and its rivals with `nodes` each. A position
/// with one legal move has no choice, and so gives nothing.
std::optional<OnlyMove> find_only_move(Engine& engine, const Position& position,
                                       std::uint64_t nodes, Margins margins,
                                       const SearchControl& control);

/// Searches after each rival of `only` in turn. That finds what the search of all together has
/// pruned, and a win that wastes time by coming back here, which it takes for a draw.
bool has_hidden_rival(Engine& engine, const Position& position, const OnlyMove& only,
                      std::uint64_t nodes, const SearchControl& control);

}  // namespace kelso::practice

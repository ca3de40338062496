#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "engine/board/game.hpp"
#include "engine/eval/score.hpp"

namespace kelso::match {

struct OpeningRecipe {
  int count = 1000;
  std::uint64_t seed = 1;
  int plies = 10;
  /// One side must be ahead by a score in this range.
  Score min_lead = 40_cp;
  Score max_lead = 80_cp;
  std::uint64_t nodes = 50'000;
};

/// Random openings that end in distinct, quiet positions with equal material, in which a search
/// finds one side clearly better but not a man's worth. `on_progress` gets the fraction done.
/// Throws an Error if so many cannot be found.
std::vector<Game> make_openings(const OpeningRecipe& recipe,
                                const std::function<void(double)>& on_progress = {});

}  // namespace kelso::match

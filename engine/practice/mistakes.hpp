#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "engine/analysis/review.hpp"
#include "engine/practice/exercise.hpp"

namespace kelso::practice {

/// For each position of a game whose mistakes are wanted, unless another limit is given.
inline constexpr std::uint64_t kMistakeNodes = 100'000;

/// The side that played against Kelso, if one did.
std::optional<Side> learner_in(const pdn::Record& record);

/// An exercise for each move that `review` marks or blames, in the order of the game. They are the
/// moves of `side`, or else of learner_in(), or else of both sides.
std::vector<Exercise> mistakes_in(const pdn::Record& record, const analysis::Review& review,
                                  std::optional<Side> side = std::nullopt);

}  // namespace kelso::practice

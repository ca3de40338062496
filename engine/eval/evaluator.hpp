#pragma once

#include "engine/board/position.hpp"
#include "engine/eval/handwritten.hpp"
#include "engine/eval/score.hpp"

namespace kelso {

/// The seam between search and evaluation. Each search thread has its own, so it may keep state.
class Evaluator {
 public:
  /// An estimate for a position in which the mover has no jump.
  template <class K>
  Score evaluate(K /*kernel*/, const Position& position) {
    return handwritten_evaluation(position);
  }
};

}  // namespace kelso

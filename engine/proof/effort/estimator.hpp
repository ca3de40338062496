#pragma once

#include "engine/eval/evaluator.hpp"
#include "engine/proof/claim.hpp"

namespace kelso::proof {

namespace effort {
struct EffortNetwork;
}

/// Gives positions their first proof numbers. Each thread has its own.
class Estimator {
 public:
  /// As for an Evaluator. With no `network` it uses the embedded one.
  Estimator(const Network* evaluation, Kernel kernel,
            const effort::EffortNetwork* network = nullptr);

  /// For a position in which the mover has no jump. It is above 0, and the same on every kernel.
  float estimate(const Position& position, Claim claim, int tablebase_pieces) {
    return estimate(position, claim, tablebase_pieces, evaluate(position));
  }

  /// The same in two parts, for a caller who wants the evaluation too.
  Score evaluate(const Position& position) { return evaluator_.evaluate(position); }
  float estimate(const Position& position, Claim claim, int tablebase_pieces, Score evaluation);

 private:
  Evaluator evaluator_;
  const effort::EffortNetwork* network_;
  int (*run_)(const effort::EffortNetwork&, const Position&, int, Score, int);
};

}  // namespace kelso::proof

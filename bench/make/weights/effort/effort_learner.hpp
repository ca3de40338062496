#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "engine/proof/effort/network.hpp"
#include "engine/support/random.hpp"

namespace kelso::train {

/// A position and the proof number that it should get.
struct EffortLesson {
  Position position;
  Score evaluation;
  int tablebase_pieces;
  int head;
  float number;
};

/// Fits the effort network by Adam, to lessons drawn from the most recent.
class EffortLearner {
 public:
  static constexpr int kBatch = 512;

  explicit EffortLearner(Random& random);
  EffortLearner(const EffortLearner&) = delete;
  EffortLearner& operator=(const EffortLearner&) = delete;
  ~EffortLearner();

  void remember(const EffortLesson& lesson);

  /// Learns from one batch, and returns its mean squared error.
  float learn(float rate);

  void round_into(proof::effort::EffortWeights& weights) const;

 private:
  struct Floats;

  float add_gradient(const EffortLesson& lesson);
  void apply_gradient(float rate);

  Random& random_;
  std::unique_ptr<Floats> weights_, gradient_, mean_, square_;
  std::vector<EffortLesson> lessons_;
  std::size_t remembered_ = 0;
};

}  // namespace kelso::train

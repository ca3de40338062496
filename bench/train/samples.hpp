#pragma once

#include <array>
#include <filesystem>
#include <span>
#include <vector>

#include "bench/train/training_data.hpp"
#include "engine/eval/network.hpp"

namespace kelso::train {

/// What the network sees, and the expected result that it should give, from 0 to 1.
struct Sample {
  net::InputSet inputs;  ///< Already turned, so that the mover's men go up.
  float material;        ///< In logits.
  float target;
};

Sample sample_of(const Position& position, float target);

/// The mover's expected result at each position of `game`, by TD(lambda): a position's own score
/// has the weight 1 - `lambda`, and the target of the next one has the rest. The scores are
/// steady but short-sighted, and the result is noisy but sees to the end.
std::vector<float> targets_of(const TrainingGame& game, double lambda);

struct PhaseSamples {
  std::vector<Sample> training;
  std::vector<Sample> validation;
};

/// Reads the games and holds out one in fifty whole. A position met more than once becomes one
/// sample with the mean target.
std::array<PhaseSamples, net::kPhases> load_samples(std::span<const std::filesystem::path> files,
                                                    double lambda);

}  // namespace kelso::train

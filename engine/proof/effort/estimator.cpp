#include "engine/proof/effort/estimator.hpp"

#include <algorithm>

#include "engine/platform/simd/simd.hpp"
#include "engine/proof/effort/network.hpp"

#define KELSO_KERNEL_SOURCE "engine/proof/effort/network_inl.hpp"
#include "engine/platform/simd/for_each_kernel.hpp"

namespace kelso::proof {

Estimator::Estimator(const Network* evaluation, Kernel kernel, const effort::EffortNetwork* network)
    : evaluator_(evaluation, kernel),
      network_(network != nullptr ? network : &effort::EffortNetwork::embedded()),
      run_(with_kernel(kernel, [](auto tag) { return effort_network_for(tag); })) {}

float Estimator::estimate(const Position& position, Claim claim, int tablebase_pieces,
                          Score evaluation) {
  constexpr float kBitsPerStep = effort::kBitsPerUnit / (effort::kWeightOne * effort::kWeightOne);
  const int output =
      run_(*network_, position, effort::head_for(position, claim), evaluation, tablebase_pieces);
  return std::clamp(kGreatestEstimate / 2 + kBitsPerStep * static_cast<float>(output), kLeastNumber,
                    2 * kGreatestEstimate);
}

}  // namespace kelso::proof

#include "engine/eval/network.hpp"

#include <algorithm>
#include <cstdlib>

#include "engine/support/embedded_file.hpp"
#include "engine/support/files.hpp"
#include "engine/support/sealed_file.hpp"

KELSO_EMBED_FILE(embedded_weights, KELSO_WEIGHTS_FILE)

namespace kelso {
namespace {

constexpr SealedFormat kWeightsFormat{.magic = "KELSONET", .version = 1, .name = "weights"};

template <class T>
bool is_within(const T& values, int bound) {
  if constexpr (std::is_integral_v<T>) {
    return values >= -bound && values <= bound;
  } else {
    return std::ranges::all_of(values, [&](const auto& value) { return is_within(value, bound); });
  }
}

bool cannot_overflow(const net::PhaseWeights& weights) {
  using namespace net;
  return is_within(weights.first, kMaxFirstWeight) &&
         is_within(weights.first_bias, kMaxFirstWeight) &&
         is_within(weights.second_bias, kMaxBias) && is_within(weights.third, kMaxLateWeight) &&
         is_within(weights.third_bias, kMaxBias) && is_within(weights.output, kMaxLateWeight) &&
         is_within(weights.output_bias, kMaxBias);
}

}  // namespace

std::shared_ptr<const Network> Network::from_bytes(std::string_view file) {
  std::string_view contents = kWeightsFormat.unseal(file);
  auto network = std::make_shared<Network>();
  take_bytes(contents, network->phases);
  if (!contents.empty()) throw Error("it is longer than its weights");
  if (!std::ranges::all_of(network->phases, cannot_overflow))
    throw Error("a weight is out of range");
  return network;
}

std::shared_ptr<const Network> Network::embedded() {
  static const std::shared_ptr<const Network> network = from_bytes(embedded_weights());
  return network;
}

std::string Network::to_bytes() const {
  std::string contents;
  append_bytes(contents, phases);
  return kWeightsFormat.seal(contents);
}

std::shared_ptr<const Network> Network::load(const std::string& path) {
  const std::string file = read_file(path_from_text(path), 2 * sizeof(Network));
  try {
    return from_bytes(file);
  } catch (const Error& error) {
    throw Error("cannot use the weights in '" + path + "': " + error.what());
  }
}

}  // namespace kelso

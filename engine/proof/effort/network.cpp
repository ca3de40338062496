#include "engine/proof/effort/network.hpp"

#include <algorithm>
#include <memory>

#include "engine/platform/embedded_file.hpp"
#include "engine/support/sealed_file.hpp"

KELSO_EMBED_FILE(embedded_effort, KELSO_EFFORT_FILE)

namespace kelso::proof::effort {
namespace {

constexpr SealedFormat kEffortFormat{.magic = "KELSOEFF", .version = 1, .name = "effort network"};

}  // namespace

std::string EffortWeights::to_bytes() const {
  std::string bytes;
  append_bytes(bytes, *this);
  return kEffortFormat.seal(bytes);
}

void EffortNetwork::assign(const EffortWeights& weights) {
  for (int input = 0; input < kInputs; ++input) {
    std::ranges::copy(weights.rows[input], rows[input].begin());
  }
  for (int index = 0; index < kClaimHeads; ++index) {
    const EffortWeights::Head& from = weights.heads[index];
    Head& head = heads[index];
    std::ranges::copy(from.output, head.output.begin());
    for (int unit = 0; unit < kSecondUnits; ++unit) {
      head.bias[unit] = from.bias[unit] * kWeightOne;
      for (int input = 0; input < kHiddenUnits; ++input) {
        // NOLINTNEXTLINE(bugprone-signed-char-misuse): it is a number.
        head.second[(input / 2 * kSecondUnits + unit) * 2 + input % 2] = from.second[input][unit];
      }
    }
  }
}

const EffortNetwork& EffortNetwork::embedded() {
  static const std::unique_ptr<const EffortNetwork> network = [] {
    std::string_view bytes = kEffortFormat.unseal(embedded_effort());
    const auto weights = std::make_unique<EffortWeights>();
    take_bytes(bytes, *weights);
    auto made = std::make_unique<EffortNetwork>();
    made->assign(*weights);
    return made;
  }();
  return *network;
}

}  // namespace kelso::proof::effort

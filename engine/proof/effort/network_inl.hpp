// The effort network from a position to its output. estimator.cpp compiles this for each kernel.

namespace kelso::KELSO_ISA {
namespace effort_inference {

namespace net = proof::effort;

inline constexpr int kUnitVectors = net::kHiddenUnits / kLanes<I16>;
inline constexpr int kSumVectors = net::kSecondUnits / kLanes<I32>;
inline constexpr int kCeiling = net::kUnitCeiling * net::kWeightOne;

/// The result has kWeightOne * kWeightOne to 1.0.
[[gnu::flatten]] inline int run(const net::EffortNetwork& network, const Position& position,
                                int head_number, Score evaluation, int tablebase_pieces) {
  std::array<I16, kUnitVectors> sums;
  const net::Knot knot = net::Knot::of(evaluation);
#pragma GCC unroll 16
  for (int i = 0; i < kUnitVectors; ++i) {
    const I16 below = load<I16>(&network.rows[knot.input][i * kLanes<I16>]);
    const I16 above = load<I16>(&network.rows[knot.input + 1][i * kLanes<I16>]);
    sums[i] =
        below + multiply_rounded(above - below, splat<I16>(static_cast<std::int16_t>(knot.past)));
  }
  for (const int input : net::Inputs(position, tablebase_pieces)) {
#pragma GCC unroll 16
    for (int i = 0; i < kUnitVectors; ++i)
      sums[i] += load<I16>(&network.rows[input][i * kLanes<I16>]);
  }
  Words<kUnitVectors> hidden;
#pragma GCC unroll 16
  for (int i = 0; i < kUnitVectors; ++i)
    hidden.vectors[i] = I32(min(max(sums[i], I16{}), splat<I16>(kCeiling)));
  hidden.settle();

  // Four sums at once on every kernel, so that the additions need not wait for each other.
  const net::EffortNetwork::Head& head = network.heads[head_number];
  std::array<I32, 4> parts{};
#pragma GCC unroll 8
  for (int first = 0; first < net::kHiddenUnits / 2 * kSumVectors; first += 4) {
#pragma GCC unroll 4
    for (int i = 0; i < 4; ++i) {
      parts[i] = add_dot_products(parts[i], I16(hidden.broadcast((first + i) / kSumVectors)),
                                  load<I16>(&head.second[(first + i) * kLanes<I16>]));
    }
  }
  I32 terms{};
#pragma GCC unroll 4
  for (int i = 0; i < kSumVectors; ++i) {
    I32 second = load<I32>(&head.bias[i * kLanes<I32>]);
    for (int part = i; part < 4; part += kSumVectors) second += parts[part];
    second = min(max(second, I32{}) / net::kWeightOne, splat<I32>(kCeiling));
    terms += second * load<I32>(&head.output[i * kLanes<I32>]);
  }
  return sum_lanes(terms);
}

}  // namespace effort_inference

inline auto effort_network_for(Tag /*kernel*/) {
  return &effort_inference::run;
}

}  // namespace kelso::KELSO_ISA

#pragma once

#include <algorithm>
#include <array>
#include <bit>

#include "engine/board/position.hpp"
#include "engine/eval/handwritten.hpp"
#include "engine/eval/network_kernels.hpp"
#include "engine/eval/score.hpp"

namespace kelso {

/// The seam between search and evaluation. Each search thread has its own.
///
/// It remembers the last position that it saw for each phase and side, and updates the network's
/// first layer by the difference. Neighbouring leaves differ by a few pieces, and the search does
/// not have to tell it of any move.
class Evaluator {
 public:
  /// With no network it uses the hand-written evaluation, from which training starts.
  explicit Evaluator(const Network* network = nullptr) : network_(network) {
    for (int phase = 0; network != nullptr && phase < net::kPhases; ++phase) {
      for (Memory& memory : memories_[phase]) memory.sums = network->phases[phase].first_bias;
    }
  }

  /// An estimate for a position in which the mover has no jump.
  template <class K>
  Score evaluate(K kernel, const Position& position) {
    if (network_ == nullptr) return handwritten_evaluation(position);
    const int phase = net::phase_of(position);
    Memory& memory = memories_[phase][static_cast<int>(position.side_to_move())];
    const net::InputChanges changes = memory.move_to(position);
    const int output = net::update_and_run(kernel, network_->phases[phase], changes, memory.sums);
    const Score learned(output / (net::kHiddenOne * net::kLateWeightOne / net::kLogit.value()));
    return std::clamp(net::material_lead(position) + learned, -kMaxEstimate, kMaxEstimate);
  }

 private:
  struct Memory {
    alignas(32) net::Sums sums;
    net::InputSet inputs;

    net::InputChanges move_to(const Position& position) {
      const net::InputSet now = net::InputSet::of(position);
      const int turn = net::InputSet::turn_for(position.side_to_move());
      net::InputChanges changes;
      for (int word = 0; word < 2; ++word) {
        for (auto left = now.words[word] ^ inputs.words[word]; left != 0; left &= left - 1) {
          const int bit = std::countr_zero(left);
          changes.push_back({static_cast<std::int16_t>((64 * word + bit) ^ turn),
                             static_cast<std::int16_t>((now.words[word] >> bit & 1) * 2 - 1)});
        }
      }
      inputs = now;
      return changes;
    }
  };

  const Network* network_;
  std::array<std::array<Memory, 2>, net::kPhases> memories_{};
};

}  // namespace kelso

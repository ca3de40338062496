#pragma once

#include <algorithm>
#include <array>
#include <memory>

#include "engine/board/position.hpp"
#include "engine/eval/handwritten.hpp"
#include "engine/eval/network_kernels.hpp"
#include "engine/eval/row_table.hpp"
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
    if (network == nullptr) return;
    // A network that was filled in or copied, not loaded, has no table of its own.
    const bool has_rows = network->rows && network->rows->source == network;
    rows_ = has_rows ? network->rows : std::make_shared<net::RowTable>(*network);
    for (int phase = 0; phase < net::kPhases; ++phase) {
      for (Memory& memory : memories_[phase]) memory.sums = network->phases[phase].first_bias;
    }
  }

  /// An estimate for a position in which the mover has no jump.
  template <class K>
  Score evaluate(K kernel, const Position& position) {
    if (network_ == nullptr) return handwritten_evaluation(position);
    const int phase = net::phase_of(position);
    Memory& memory = memories_[phase][static_cast<int>(position.side_to_move())];
    const net::InputSet inputs = net::InputSet::of(position);
    const auto changes =
        net::InputChanges::combined(memory.inputs, inputs, position.side_to_move());
    memory.inputs = inputs;
    const net::HeadWeights& head = network_->phases[phase].heads[net::head_of(position)];
    const int output =
        net::update_and_run(kernel, rows_->phases[phase], head, changes, memory.sums);
    const Score learned(output / (net::kHiddenOne * net::kLateWeightOne / net::kLogit.value()));
    return std::clamp(net::material_lead(position) + learned, -kMaxEstimate, kMaxEstimate);
  }

 private:
  struct Memory {
    alignas(64) net::Sums sums;
    net::InputSet inputs;
  };

  const Network* network_;
  std::shared_ptr<const net::RowTable> rows_;
  std::array<std::array<Memory, 2>, net::kPhases> memories_{};
};

}  // namespace kelso

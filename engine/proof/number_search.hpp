#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "engine/proof/assessor.hpp"
#include "engine/proof/assumptions.hpp"
#include "engine/proof/habits.hpp"

namespace kelso::proof {

/// One thread's depth-first proof-number search (df-pn) for one claim. It keeps its own stack, so
/// it can be left and taken up again, and a line may be of any length.
///
/// It has no disproof numbers: a claim is refuted only by a proof of its denial. What the way to a
/// position does to a proof number can thus cost time, but never truth.
class NumberSearch {
 public:
  /// How a draw may be held other than by reaching the tables. One proof cannot use both: whether a
  /// circle holds would depend on the count with which it is entered.
  enum class Holding : std::uint8_t { ByCircles, ByCount };

  /// Threads with different `seed`s take the defences in different orders; 0 is the best order.
  NumberSearch(Assessor& assessor, Claim claim, Holding holding, std::size_t max_bytes,
               std::uint64_t seed);

  /// Goes on for about so many nodes.
  Status run(std::uint64_t nodes);

  /// Gives up the current line, and leaves in the table what it has learned.
  void unwind();

 private:
  static constexpr std::uint32_t kOutright = std::numeric_limits<std::uint32_t>::max();

  struct Branch {
    Move move;
    Standing standing;
    std::uint32_t rests_on = kOutright;  // The earliest assumption that its proof needs.
  };

  struct Frame {
    Place place;
    float threshold;  // The search stays here while the number is no higher.
    Standing before;
    std::uint64_t nodes_before;
    std::uint32_t first_branch;
    std::uint32_t chosen;
    std::uint32_t assumption;
  };

  bool prover_moves(const Frame& frame) const {
    return frame.place.position.side_to_move() == claim_.prover;
  }
  std::span<Branch> branches_of_top() {
    return std::span(branches_).subspan(frames_.back().first_branch);
  }

  void enter(const Place& place, float threshold, Standing before);
  Place place_after(const Frame& frame, Move move) const;
  void assess(const Frame& frame, Branch& branch);
  void step();
  void step_as_prover();
  void step_as_defender();
  void descend(const Branch& branch, float threshold);
  void leave_proved(std::span<const Branch> needed);
  void leave_unproved(float number);
  void leave(Standing standing, std::uint32_t rests_on);
  std::uint8_t work_of_top() const;
  float bias(const Frame& frame, const Branch& branch) const;

  Assessor& assessor_;
  Claim claim_;
  Holding holding_;
  std::size_t max_bytes_;
  std::uint64_t seed_;
  std::vector<Frame> frames_;
  std::vector<Branch> branches_;
  Assumptions assumptions_;
  Habits habits_{claim_.prover};
  std::uint64_t nodes_ = 0;
  bool table_is_full_ = false;
};

}  // namespace kelso::proof

#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "engine/endgame/tablebase.hpp"
#include "engine/proof/claim.hpp"
#include "engine/proof/effort/estimator.hpp"
#include "engine/proof/node_table.hpp"

namespace kelso::proof {

/// Where a proof ends: the rules of one game, with its history, and the tables.
///
/// A winner never needs to visit a position twice. So the rule of repetition comes to this alone: a
/// position that the game has had twice is a draw.
class Terms {
 public:
  Terms(const Game& game, Tablebase tablebase, int tablebase_pieces);

  const Place& root() const { return root_; }
  CaptureRule rule() const { return rule_; }
  int tablebase_pieces() const { return tablebase_pieces_; }
  const std::vector<Position>& repeated() const { return repeated_; }

  /// The standing of a claim at a place that play arrives at, if the game ends there or a table
  /// settles it.
  std::optional<Standing> settle(const Place& place, Claim claim) const;

  /// The same by the tables alone.
  std::optional<Standing> look_up(const Place& place, Claim claim) const;

 private:
  Place root_;
  CaptureRule rule_;
  Tablebase tablebase_;
  int tablebase_pieces_;
  std::vector<Position> repeated_;
  int nearest_repeated_ = kQuietPlyLimit;  // The least DTZ of those that are won or lost.
};

/// Says how a claim stands in a position without searching it, but for the jumps that are pending.
/// Each thread has its own.
class Assessor {
 public:
  Assessor(const Terms& terms, NodeTable& table, Estimator estimator)
      : terms_(terms), table_(table), estimator_(std::move(estimator)) {}

  const Terms& terms() const { return terms_; }
  NodeTable& table() const { return table_; }
  Estimator& estimator() { return estimator_; }

  /// The nodes of all this thread's searches.
  std::uint64_t nodes() const { return nodes_; }
  std::uint64_t count_node() { return ++nodes_; }

  /// For a place that play arrives at. The number is 0 exactly if the claim is proved there.
  Standing assess(const Place& place, Claim claim);

  /// For the root, where a second occurrence ends nothing. The game must not be over.
  Standing assess_root(Claim claim);

 private:
  Standing recall_or_guess(const Place& place, Claim claim);
  Standing follow_jumps(const Place& place, Claim claim);
  float guess(const Place& place, Claim claim);

  const Terms& terms_;
  NodeTable& table_;
  Estimator estimator_;
  std::uint64_t nodes_ = 0;
};

}  // namespace kelso::proof

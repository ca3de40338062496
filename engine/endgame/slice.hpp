#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/endgame/material.hpp"

namespace kelso::endgame {

/// The material of both sides, with either to move: what is solved in one go and kept in one file.
class Slice {
 public:
  explicit Slice(Matchup matchup);

  /// Reads what name() writes.
  static std::optional<Slice> named(std::string_view name);

  /// Such as `2k1m-1k2m`: the kings and men of each side, the larger first. From seven pieces on,
  /// `1m5` gives the leading man's row too, counted from 0.
  std::string name() const;

  int pieces() const { return first_.pieces(); }
  int men() const { return first_.mover.men + first_.opponent.men; }

  /// The size of its indices, which is a measure of the work in it.
  std::uint64_t size() const;

  /// With the larger side to move and then the other; only one if the two are alike.
  std::vector<Matchup> matchups() const;

  /// The slices that one move can lead to.
  std::vector<Slice> dependencies() const;

  friend auto operator<=>(const Slice&, const Slice&) = default;

  /// An order in which each comes after its dependencies, and the even splits before the others.
  friend bool is_solved_before(const Slice& a, const Slice& b);

 private:
  Matchup first_;
};

bool is_solved_before(const Slice& a, const Slice& b);

/// With more pieces than this against two or one, the search needs no table.
inline constexpr int kUsualPiecesASide = 5;

/// Every slice of two to `pieces` pieces with at most `a_side` for either side, in that order.
std::vector<Slice> slices_up_to(int pieces, int a_side = kUsualPiecesASide);

/// `slices` and all that play can lead to from them, each after its dependencies.
std::vector<Slice> with_dependencies(const std::vector<Slice>& slices);

}  // namespace kelso::endgame

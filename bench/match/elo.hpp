#pragma once

#include <array>
#include <cstdint>
#include <optional>

namespace kelso::match {

/// How many pairs of games gave 0, 1/2, 1, 3/2 and 2 points.
using PairCounts = std::array<std::int64_t, 5>;

/// Results from one player's side.
struct Tally {
  std::int64_t wins = 0;
  std::int64_t losses = 0;
  std::int64_t draws = 0;
  PairCounts pairs{};
  std::array<std::int64_t, 3> singles{};  ///< Losses, draws and wins that are in no pair.

  std::int64_t games() const { return wins + losses + draws; }
  double points() const { return static_cast<double>(2 * wins + draws) / 2; }

  void add_game(int half_points);

  /// Makes a pair of two games that were added.
  void join(int first_half_points, int second_half_points);
};

struct EloEstimate {
  double elo;
  double low;  ///< The ends of the 95% interval.
  double high;
  double superiority;  ///< The likelihood that the true difference is above 0.

  double error() const { return (high - low) / 2; }
};

/// The share of the points that a lead of `elo` brings.
double expected_score(double elo);

/// Nothing if there are no games, and otherwise always finite.
std::optional<EloEstimate> estimate_elo(const Tally& tally);

}  // namespace kelso::match

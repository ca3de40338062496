#include "bench/match/elo.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <span>

namespace kelso::match {
namespace {

constexpr double kNormalQuantile95 = 1.959963984540054;

// Over groups of `games` games, counted by their half points.
double squared_deviations(std::span<const std::int64_t> counts, int games, double score) {
  double sum = 0;
  for (int half_points = 0; half_points < std::ssize(counts); ++half_points) {
    const double deviation = half_points / 2.0 - games * score;
    sum += static_cast<double>(counts[half_points]) * deviation * deviation;
  }
  return sum;
}

}  // namespace

void Tally::add_game(int half_points) {
  ++*std::array{&losses, &draws, &wins}[half_points];
  ++singles[half_points];
}

void Tally::join(int first_half_points, int second_half_points) {
  --singles[first_half_points];
  --singles[second_half_points];
  ++pairs[first_half_points + second_half_points];
}

double expected_score(double elo) {
  return 1 / (1 + std::pow(10.0, -elo / 400));
}

std::optional<EloEstimate> estimate_elo(const Tally& tally) {
  if (tally.games() == 0) return std::nullopt;
  const auto games = static_cast<double>(tally.games());
  const double score = tally.points() / games;

  // The games of a pair share an opening, so it is the pairs that are independent.
  double squares =
      squared_deviations(tally.pairs, 2, score) + squared_deviations(tally.singles, 1, score);
  // Identical results would claim certainty. Allow for one game going half a point another way.
  if (squares < 1e-9) squares = 0.25;
  const double spread = std::sqrt(squares) / games;

  // A perfect score has no finite Elo, so it counts as a quarter of a point short.
  const auto to_elo = [&](double share) {
    share = std::clamp(share, 0.25 / games, 1 - 0.25 / games);
    return 400 * std::log10(share / (1 - share));
  };
  return EloEstimate{.elo = to_elo(score),
                     .low = to_elo(score - kNormalQuantile95 * spread),
                     .high = to_elo(score + kNormalQuantile95 * spread),
                     .superiority = std::erfc((0.5 - score) / spread / std::numbers::sqrt2) / 2};
}

}  // namespace kelso::match

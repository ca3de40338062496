#include <algorithm>
#include <cmath>

#include "bench/match/scoreboard.hpp"
#include "engine/support/random.hpp"
#include "tests/support/testing.hpp"

namespace kelso::match {
namespace {

Tally tally_of_pairs(const PairCounts& pairs) {
  Tally tally;
  for (int half_points = 0; half_points < 5; ++half_points) {
    const int first = std::min(half_points, 2);
    for (int i = 0; i < pairs[half_points]; ++i) {
      tally.add_game(first);
      tally.add_game(half_points - first);
      tally.join(first, half_points - first);
    }
  }
  return tally;
}

struct Simulation {
  SprtSettings settings;
  double draws;  ///< The share of the games.
  int runs;
};

// The share of tests that accept H1 between players `elo` apart.
double share_accepting_h1(const Simulation& simulation, double elo) {
  Random random(2024);
  const double edge = 1 / (1 + std::pow(10, -elo / 400)) - 0.5;
  const double decisive = 1 - simulation.draws;
  const auto game = [&](double share_of_wins) {
    const double roll = random.fraction();
    if (roll >= decisive) return 1;
    return roll < decisive * share_of_wins + edge ? 2 : 0;
  };
  int accepted = 0;
  for (int run = 0; run < simulation.runs; ++run) {
    SequentialTest test(simulation.settings);
    while (test.decision() == SprtDecision::None) {
      // The opening favours one colour, which the pairing cancels.
      const int favoured = game(0.7);
      test.add_pair(favoured + game(0.3));
    }
    accepted += test.decision() == SprtDecision::H1 ? 1 : 0;
  }
  return static_cast<double>(accepted) / simulation.runs;
}

}  // namespace

// The expected figures here and for the ratio are those in the tests of fastchess 74deac23.
TEST_CASE("Elo, its interval and the likelihood of superiority agree with fastchess") {
  struct Row {
    PairCounts pairs;
    double elo, error, superiority;
  };
  for (const Row& row : {Row{{34, 54, 63, 64, 75}, 55.58, 27.65, 1.0},
                         Row{{332, 433, 498, 333, 334}, -8.64, 10.33, 0.0505},
                         Row{{7895, 8757, 5685, 568, 9999}, -21.04, 2.95, 0.0}}) {
    const EloEstimate estimate = *estimate_elo(tally_of_pairs(row.pairs));
    CHECK(std::abs(estimate.elo - row.elo) < 0.005);
    CHECK(std::abs(estimate.error() - row.error) < 0.005);
    CHECK(std::abs(estimate.superiority - row.superiority) < 0.00005);
  }
  const EloEstimate unpaired =
      *estimate_elo({.wins = 136, .losses = 96, .draws = 111, .singles = {96, 111, 136}});
  CHECK(std::abs(unpaired.elo - 40.70) < 0.005);
  CHECK(std::abs(unpaired.error() - 30.43) < 0.005);
  CHECK(std::abs(unpaired.superiority - 0.9960) < 0.00005);
}

TEST_CASE("the log-likelihood ratio agrees with fastchess") {
  CHECK(std::abs(log_likelihood_ratio({223, 9863, 21279, 10037, 246}, {0.5, 2.5}) + 3.07) < 0.005);
  CHECK(std::abs(log_likelihood_ratio({871, 26175, 55983, 26678, 821}, {0, 2}) + 4.98) < 0.005);
}

TEST_CASE("all draws and all wins have finite estimates that tighten with more games") {
  CHECK(!estimate_elo({}));
  const EloEstimate few_draws = *estimate_elo(tally_of_pairs({0, 0, 5, 0, 0}));
  const EloEstimate many_draws = *estimate_elo(tally_of_pairs({0, 0, 500, 0, 0}));
  CHECK(few_draws.elo == 0);
  CHECK(few_draws.superiority == 0.5);
  CHECK(many_draws.error() > 0);
  CHECK(many_draws.error() < few_draws.error());

  const EloEstimate sweep = *estimate_elo(tally_of_pairs({0, 0, 0, 0, 50}));
  CHECK(std::isfinite(sweep.elo + sweep.error()));
  CHECK(sweep.low > 400);
  CHECK(sweep.elo > estimate_elo(tally_of_pairs({0, 0, 0, 1, 49}))->elo);
  CHECK(estimate_elo(tally_of_pairs({50, 0, 0, 0, 0}))->elo == doctest::Approx(-sweep.elo));
}

TEST_CASE("a sequential test ends on a run of identical pairs, but not at once") {
  for (int half_points = 0; half_points < 5; ++half_points) {
    SequentialTest test({0, 10});
    for (int pair = 0; pair < 1000; ++pair) test.add_pair(half_points);
    CHECK(test.decision() == (half_points > 2 ? SprtDecision::H1 : SprtDecision::H0));
    CHECK(test.pairs_used() > 50);
    CHECK(test.pairs_used() < 200);
  }
}

TEST_CASE("a sequential test errs about as often as it is set to") {
  // With 600 runs, a rate of 5% has a standard deviation of 0.9%, and one of 15% has 1.5%.
  const Simulation simulation{{0, 15, 0.05, 0.15}, 0.7, 600};
  CHECK(std::abs(share_accepting_h1(simulation, 0) - 0.05) < 0.027);
  CHECK(std::abs(share_accepting_h1(simulation, 15) - 0.85) < 0.045);
}

// This gives the table in docs/matches.md. It takes a minute, so it runs only with --no-skip.
TEST_CASE("error rates of the sequential test" * doctest::skip()) {
  for (const Simulation& simulation :
       {Simulation{{0, 5}, 0.7, 10'000}, Simulation{{-5, 0}, 0.9, 10'000},
        Simulation{{0, 20}, 0.5, 10'000}, Simulation{{0, 20}, 0.9, 10'000}}) {
    const double false_h1 = share_accepting_h1(simulation, simulation.settings.elo0);
    const double false_h0 = 1 - share_accepting_h1(simulation, simulation.settings.elo1);
    MESSAGE(to_text(simulation.settings), " with draws ", simulation.draws, ": false H1 ", false_h1,
            ", false H0 ", false_h0);
    // Three standard deviations above 5%.
    CHECK(false_h1 < 0.0565);
    CHECK(false_h0 < 0.0565);
  }
}

TEST_CASE("the scoreboard and its test do not depend on the order in which games end") {
  Random random(5);
  std::vector<std::pair<int, Verdict>> games;
  for (int game = 0; game < 600; ++game) {
    const Side first = game % 2 == 0 ? Side::Black : Side::White;
    const std::array<std::optional<Side>, 4> winners{first, first, opposite(first), std::nullopt};
    games.emplace_back(game, Verdict{random.pick(winners)});
  }
  const auto scored = [&] {
    Scoreboard board({"a", "b"}, SprtSettings{0, 30});
    for (const auto& [game, verdict] : games) {
      board.add({game % 2, 1 - game % 2}, verdict, game / 2);
    }
    return board;
  };
  const Scoreboard in_order = scored();
  random.shuffle(games);
  const Scoreboard shuffled = scored();
  CHECK(in_order.test()->decision() == SprtDecision::H1);
  CHECK(in_order.test()->pairs_used() < 300);
  CHECK(shuffled.test()->pairs_used() == in_order.test()->pairs_used());
  CHECK(shuffled.test()->ratio() == in_order.test()->ratio());
  CHECK(shuffled.between(0, 1).pairs == in_order.between(0, 1).pairs);
  CHECK(shuffled.between(1, 0).pairs[0] == in_order.between(0, 1).pairs[4]);
}

}  // namespace kelso::match

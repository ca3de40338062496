#include "bench/endgame/probe_speed.hpp"

#include <algorithm>
#include <vector>

#include "engine/support/random.hpp"

namespace kelso::endgame {
namespace {

Position scattered_position(Random& random, int black, int white) {
  std::array<Bitboard, 2> pieces{};
  Bitboard kings = 0;
  for (const Side side : {Side::Black, Side::White}) {
    Bitboard& own = pieces[static_cast<int>(side)];
    while (count(own) < (side == Side::Black ? black : white)) {
      const Bitboard square = bitboard_of(Square::from_number(1 + random.below(kSquareCount)));
      if ((square & (pieces[0] | pieces[1])) != 0) continue;
      own |= square;
      if ((square & crowning_row(side)) != 0 || random.below(2) == 0) kings |= square;
    }
  }
  return {static_cast<Side>(random.below(2)), pieces[0], pieces[1], kings};
}

template <class Call>
std::chrono::duration<double> mean_time(std::span<const Position> positions, Call call) {
  const auto started = std::chrono::steady_clock::now();
  // The count is used, so that the calls cannot be optimised away.
  const auto answered = std::max<std::ptrdiff_t>(1, std::ranges::count_if(positions, call));
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - started) / answered;
}

}  // namespace

std::optional<ProbeSpeed> measure_probes(const Tablebase& tables, int black, int white) {
  constexpr int kTries = 1'000'000;
  constexpr std::size_t kRankings = 5000;
  Random random(1);
  std::vector<Position> positions;
  for (int tries = 0; tries < kTries; ++tries) {
    const Position position = scattered_position(random, black, white);
    if (tables.probe(position)) positions.push_back(position);
  }
  if (positions.empty()) return std::nullopt;
  return ProbeSpeed{
      mean_time(positions, [&](const Position& at) { return tables.probe(at).has_value(); }),
      mean_time(std::span(positions).first(std::min(positions.size(), kRankings)),
                [&](const Position& at) { return tables.rank_moves(Game(at)).has_value(); })};
}

}  // namespace kelso::endgame

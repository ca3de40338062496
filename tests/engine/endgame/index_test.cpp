#include "engine/endgame/index.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "engine/endgame/slice.hpp"
#include "tests/support/random_positions.hpp"
#include "tests/support/testing.hpp"

namespace kelso::endgame {
namespace {

Position random_ending(Random& random) {
  const int pieces = 2 + random.below(kMaxPieces - 1);
  const int black = 1 + random.below(pieces - 1);
  return test::random_board(random, black, pieces - black, random.fraction());
}

Slice slice_of(const Position& position) {
  return Slice(Placements::of(position).matchup());
}

// The kings can stand on any squares that the men leave free.
std::uint64_t placements_in(Matchup matchup) {
  const auto [mover, opponent] = matchup;
  static std::map<std::array<int, 4>, std::uint64_t> counted;
  const auto [entry, is_new] =
      counted.try_emplace({mover.men, mover.lead_row, opponent.men, opponent.lead_row});
  std::uint64_t& of_men = entry->second;
  if (is_new) {
    MatchupIndex({{mover.men, 0, mover.lead_row}, {opponent.men, 0, opponent.lead_row}})
        .for_each_position([&](Index, const Position&) { ++of_men; });
  }
  const int free = kSquareCount - mover.men - opponent.men;
  return of_men * binomial(free, mover.kings) * binomial(free - mover.kings, opponent.kings);
}

}  // namespace

TEST_CASE("a position of up to eight pieces comes back from its index") {
  Random random(1);
  Index highest = 0;
  for (int tries = 0; tries < 20'000; ++tries) {
    const Position position = random_ending(random);
    const Placements placements = Placements::of(position);
    const MatchupIndex indexing(placements.matchup());
    const Index index = indexing.of(placements);
    const Position as_black = position.side_to_move() == Side::Black ? position : position.turned();
    REQUIRE(index < indexing.size());
    REQUIRE(indexing.position(index).value_or(Position::start()) == as_black);
    highest = std::max(highest, index);
  }
  CHECK(highest > INT32_MAX);
}

TEST_CASE("walking a table meets the positions that its indices stand for") {
  for (const Matchup matchup : {Matchup{{1, 1}, {0, 1}}, Matchup{{0, 1}, {2, 1, 1}}}) {
    const MatchupIndex indexing(matchup);
    std::vector<std::optional<Position>> walked(indexing.size());
    indexing.for_each_position([&](Index index, const Position& at) { walked.at(index) = at; });
    for (Index index = 0; index < indexing.size(); ++index) {
      REQUIRE((walked[index] == indexing.position(index)));
    }
  }
}

TEST_CASE("the slices hold as many placements as Chinook's tables") {
  std::map<int, std::uint64_t> totals;
  for (const Slice& slice : slices_up_to(6)) {
    for (const Matchup matchup : slice.matchups()) totals[slice.pieces()] += placements_in(matchup);
  }
  CHECK(totals[4] == 6'209'316);
  CHECK(totals[5] == 139'450'808);
  CHECK(totals[6] == 2'426'085'676);
}

TEST_CASE("a move stays in its slice, or leads to one of its dependencies") {
  const std::vector<Slice> listed = slices_up_to(kMaxPieces, kMaxPieces);
  const std::set<Slice> all(listed.begin(), listed.end());
  Random random(2);
  for (int tries = 0; tries < 10'000; ++tries) {
    const Position position = random_ending(random);
    CAPTURE(position);
    const Slice slice = slice_of(position);
    REQUIRE(all.contains(slice));
    const std::vector<Slice> dependencies = slice.dependencies();
    for (const Move move : legal_paths(position)) {
      const Position next = position.after(move);
      if (next.mover() == 0 || slice_of(next) == slice) continue;
      REQUIRE(std::ranges::count(dependencies, slice_of(next)) == 1);
    }
  }
}

TEST_CASE("each slice is listed once, after its dependencies, and is found by its name") {
  std::set<Slice> earlier;
  for (const Slice& slice : slices_up_to(kMaxPieces, kMaxPieces)) {
    CAPTURE(slice.name());
    for (const Slice& dependency : slice.dependencies()) REQUIRE(earlier.contains(dependency));
    REQUIRE(earlier.insert(slice).second);
    REQUIRE((Slice::named(slice.name()) == slice));
  }
}

TEST_CASE("a name that is not exactly a slice's is refused") {
  for (const std::string name :
       {"", "-", "2k0m", "1k0m-2k0m", "2k0m-0k0m", "2K0M-1K0M", "5k0m-4k0m", "2k1m3-1k0m",
        "3k1m-3k0m", "3k1m7-3k0m", "0k5m0-2k0m", "2k0m-1k0m "}) {
    CHECK_MESSAGE(!Slice::named(name), name);
  }
}

}  // namespace kelso::endgame

#include "engine/book/packed_entries.hpp"

#include "bench/random_board.hpp"
#include "engine/support/error.hpp"
#include "tests/support/testing.hpp"

namespace kelso::test {
namespace {

book::Entries random_entries(Random& random, std::size_t size) {
  const auto any_score = [&] {
    const int reach = random.below(2) == 0 ? 70 : kMaxEstimate.value();
    return Score(random.below(2 * reach + 1) - reach);
  };
  book::Entries entries;
  while (entries.size() < size) {
    const Position position = random_board(random, 1 + random.below(12), 1 + random.below(12), 0.1);
    MoveList moves = legal_moves(position);
    if (moves.size() < 2) continue;
    for (int turn = 0; turn < 3; ++turn)
      std::swap(*moves.begin(), moves.begin()[random.below(moves.size())]);
    book::Entry entry{.searches = random.below(3U),
                      .width = random.below<std::uint16_t>(200),
                      .nodes = UINT32_MAX - random.below(2U)};
    for (const Move move : std::span(moves.begin(), 1 + random.below(moves.size())))
      entry.moves.push_back({move, any_score(), any_score()});
    if (std::ssize(entry.moves) < moves.size()) entry.others = any_score();
    entries[position] = entry;
  }
  return entries;
}

}  // namespace

TEST_CASE("packed entries give back each entry, and no other") {
  Random random(1);
  for (const std::size_t size : {0, 1, 15, 16, 17, 32, 1000}) {
    const book::Entries entries = random_entries(random, size);
    const std::string bytes = book::pack(entries);
    const book::PackedEntries packed(bytes);
    CHECK(packed.size() == size);
    for (const auto& [position, entry] : entries) CHECK(packed.find(position) == entry);
    for (const auto& [position, entry] : random_entries(random, 50))
      CHECK(packed.find(position).has_value() == entries.contains(position));
    book::Entries listed;
    packed.for_each([&](const Position& position, const book::Entry& entry) {
      CHECK(listed.emplace(position, entry).second);
    });
    CHECK(listed == entries);
  }
}

TEST_CASE("packed entries with a byte changed are refused, or can all be found") {
  Random random(2);
  const std::string whole = book::pack(random_entries(random, 40));
  int refused = 0;
  for (int turn = 0; turn < 2000; ++turn) {
    std::string bytes = whole;
    bytes[random.below(bytes.size())] = static_cast<char>(random.bits());
    book::Entries listed;
    try {
      book::PackedEntries(bytes).for_each(
          [&](const Position& position, const book::Entry& entry) { listed[position] = entry; });
    } catch (const Error&) {
      ++refused;
      continue;
    }
    REQUIRE(listed.size() == 40);
    for (const auto& [position, entry] : listed)
      REQUIRE(book::PackedEntries(bytes).find(position) == entry);
  }
  CHECK(refused > 200);
}

}  // namespace kelso::test

#include "engine/book/flat_entries.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "engine/board/move_generation.hpp"
#include "engine/book/stored_values.hpp"
#include "engine/notation/fen.hpp"
#include "engine/support/sealed_file.hpp"

namespace kelso::book {
namespace {

constexpr std::int16_t kNoOthers = std::numeric_limits<std::int16_t>::min();

struct FlatEntry {
  std::uint32_t black;
  std::uint32_t white;
  std::uint32_t kings;
  std::uint32_t searches;
  std::int16_t others;
  std::uint8_t white_to_move;
  std::uint8_t move_count;
};

struct FlatMove {
  std::uint32_t squares;
  std::int16_t first_score;
  std::int16_t value;
};

static_assert(sizeof(FlatEntry) == 20 && sizeof(FlatMove) == 8);

}  // namespace

Entries read_flat_entries(std::string_view bytes, std::uint32_t version) {
  Entries book;
  while (!bytes.empty()) {
    FlatEntry flat{};
    take_bytes(bytes, flat);
    const Position position =
        checked_position(flat.white_to_move, flat.black, flat.white, flat.kings);
    Entry entry{.searches = flat.searches};
    if (version >= 2) {
      take_bytes(bytes, entry.nodes);
      take_bytes(bytes, entry.width);
    }
    const MoveList legal = legal_moves(position);
    for (int listed = 0; listed < flat.move_count; ++listed) {
      FlatMove move{};
      take_bytes(bytes, move);
      add_checked_move(position, legal,
                       std::ranges::find(legal, move.squares, squares_touched) - legal.begin(),
                       checked_score(move.first_score), checked_score(move.value), entry);
    }
    if (flat.others != kNoOthers) entry.others = checked_score(flat.others);
    check_move_count(position, legal, entry);
    if (!book.emplace(position, std::move(entry)).second)
      throw Error("it has two entries for " + to_fen(position));
  }
  return book;
}

}  // namespace kelso::book

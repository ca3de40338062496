#include "engine/book/book_file.hpp"
#include "engine/book/probe.hpp"
#include "engine/support/sealed_file.hpp"
#include "tests/fuzz/fuzzing.hpp"

namespace kelso::fuzz {
namespace {

void require_legal_lines(const Book& book, const Position& start, const book::Entry& entry) {
  Random random(1);
  const std::optional<SearchResult> result = book::probe(book, Game(start), {}, kMaxMoves, random);
  require(result.has_value() != entry.good_moves().empty());
  if (!result) return;
  require(entry.good_moves().contains(*result->best_move()));
  for (const Line& line : result->lines) {
    Position position = start;
    for (const Move move : line.moves) {
      require(legal_moves(position).contains(move));
      position = position.after(move);
    }
  }
}

// A book that is accepted has only legal lines, and survives being written and read again.
void try_book(std::string_view file) {
  book::Contents contents;
  try {
    contents = book::decode(file);
  } catch (const Error&) {
    return;
  }
  const std::string copy = book::encode(contents);
  require(book::encode(book::decode(copy)) == copy);
  const Book book = Book::from_bytes(copy);
  require(book.size() == contents.entries.size());
  for (const auto& [start, entry] : contents.entries) require_legal_lines(book, start, entry);
}

}  // namespace
}  // namespace kelso::fuzz

// The input is a book's contents, sealed here, since no fuzzer would guess the checksum.
void kelso::fuzz::try_input(std::string_view input) {
  for (const std::uint32_t version : {1, 2, 3}) {
    try_book(SealedFormat{.magic = "KELSOBOK", .version = version, .name = "book"}.seal(input));
  }
}

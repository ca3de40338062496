#include "engine/book/book.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "engine/book/book_file.hpp"

namespace kelso {
namespace {

// A forced move that leads into the book gets an entry made up for it.
std::optional<book::Entry> look_up(const book::PackedEntries& entries, const Position& position) {
  const std::optional<book::Junction> next = book::junction_from(position);
  std::optional<book::Entry> entry = next ? entries.find(next->position) : std::nullopt;
  if (!entry || next->moves.empty()) return entry;
  const Score value = next->from_start(entry->value());
  return book::Entry{.moves = {{next->moves.front(), value, value}}};
}

// Plays on from the move that `found` has, with the best of each entry.
void follow_line(const book::PackedEntries& entries, Position position, BookMove& found) {
  while (!position.is_reversible(found.line.back())) {
    position = position.after(found.line.back());
    const std::optional<book::Entry> entry = look_up(entries, position);
    if (!entry) break;
    found.line.push_back(std::ranges::max(entry->moves, {}, &book::ListedMove::value).move);
    if (found.nodes > 0) found.nodes += entry->nodes;
  }
}

}  // namespace

Book::Book() {
  static const Book built_in(book::embedded_entries());
  *this = built_in;
}

Book::Book(const std::filesystem::path& file)
    : Book(file.empty() ? Book() : Book(book::load_packed(file))) {}

Book::Book(book::PackedEntries entries)
    : entries_(std::make_shared<book::PackedEntries>(std::move(entries))) {}

Book Book::from_bytes(std::string_view bytes) {
  return Book(book::decode_packed(std::string(bytes)));
}

std::size_t Book::size() const {
  return entries_->size();
}

std::vector<BookMove> Book::moves(const Position& position) const {
  const std::optional<book::Entry> entry = look_up(*entries_, position);
  if (!entry) return {};
  const MoveList good = entry->good_moves();
  std::vector<BookMove> found;
  found.reserve(entry->moves.size());
  for (const book::ListedMove& listed : entry->moves) {
    found.push_back(
        {listed.move, listed.value, good.contains(listed.move), {listed.move}, entry->nodes});
    follow_line(*entries_, position, found.back());
  }
  std::ranges::stable_sort(found, std::ranges::greater{}, &BookMove::value);
  return found;
}

std::optional<Score> Book::value_of_others(const Position& position) const {
  const std::optional<book::Entry> entry = entries_->find(position);
  return entry ? entry->others : std::nullopt;
}

}  // namespace kelso

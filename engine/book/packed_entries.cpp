#include "engine/book/packed_entries.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include <boost/endian/conversion.hpp>

#include "engine/board/move_generation.hpp"
#include "engine/book/stored_values.hpp"
#include "engine/support/sealed_file.hpp"

namespace kelso::book {
namespace {

constexpr std::size_t kEntriesPerBlock = 16;

// The side, the kings, Black and White, with the high bytes first so that neighbours in the sorted
// order begin alike.
using SortKey = std::array<std::uint8_t, 13>;

// An entry's searches, nodes and width. A book has few different ones, and lists each once.
using Effort = std::array<std::uint32_t, 3>;

SortKey sort_key_of(const Position& position) {
  SortKey key{static_cast<std::uint8_t>(position.side_to_move())};
  boost::endian::store_big_u32(&key[1], pack_squares(position.kings()));
  boost::endian::store_big_u32(&key[5], pack_squares(position.pieces(Side::Black)));
  boost::endian::store_big_u32(&key[9], pack_squares(position.pieces(Side::White)));
  return key;
}

Position position_of(const SortKey& key) {
  using boost::endian::load_big_u32;
  return checked_position(key[0], load_big_u32(&key[5]), load_big_u32(&key[9]),
                          load_big_u32(&key[1]));
}

Effort effort_of(const Entry& entry) {
  return {entry.searches, entry.nodes, entry.width};
}

MoveList numbered_moves(const Position& position) {
  MoveList moves = legal_moves(position);
  std::ranges::sort(moves, {}, squares_touched);
  return moves;
}

// LEB128.
void append_number(std::string& bytes, std::size_t number) {
  for (; number >= 128; number >>= 7) bytes += static_cast<char>(number | 128);
  bytes += static_cast<char>(number);
}

std::uint32_t take_number(std::string_view& bytes) {
  std::uint32_t number = 0;
  for (int shift = 0; shift < 28; shift += 7) {
    std::uint8_t byte = 0;
    take_bytes(bytes, byte);
    number |= (byte & 127U) << shift;
    if (byte < 128) return number;
  }
  throw Error("it has a number out of range");
}

// Zigzag coding, which keeps small scores of either sign in one byte.
std::uint32_t number_of(Score score) {
  return 2 * abs(score).value() - (score < kDraw ? 1 : 0);
}

Score score_of(std::uint32_t number) {
  const std::int64_t half = number / 2;
  return checked_score(number % 2 == 0 ? half : -half - 1);
}

std::string_view take_part(std::string_view& bytes, std::uint64_t length) {
  if (bytes.size() < length) throw Error("it is cut short");
  const std::string_view part = bytes.substr(0, static_cast<std::size_t>(length));
  bytes.remove_prefix(part.size());
  return part;
}

template <class T>
T item_at(std::string_view list, std::size_t index) {
  if (index >= list.size() / sizeof(T)) throw Error("it has a number out of range");
  list.remove_prefix(index * sizeof(T));
  T item{};
  take_bytes(list, item);
  return item;
}

std::string body_of(const Position& position, const Entry& entry, std::size_t effort) {
  std::string body;
  append_number(body, effort);
  append_number(body, entry.others ? 1 + number_of(*entry.others) : 0);
  const MoveList legal = numbered_moves(position);
  for (const auto& [move, first_score, value] : entry.moves) {
    append_number(body, std::ranges::find(legal, move) - legal.begin());
    append_number(body, number_of(first_score));
    append_number(body, number_of(value));
  }
  return body;
}

// Walks through a block. Each key is stored as the bytes that follow those it shares with the last
// (front coding).
struct BlockWalk {
  std::string_view rest;
  SortKey key{};
  std::string_view body{};

  bool next() {
    if (rest.empty()) return false;
    for (std::size_t at = take_number(rest); at < key.size(); ++at) take_bytes(rest, key[at]);
    body = take_part(rest, take_number(rest));
    return true;
  }
};

}  // namespace

std::string pack(const Entries& book) {
  std::map<SortKey, const Entries::value_type*> sorted;
  std::map<Effort, std::size_t> efforts;
  for (const auto& item : book) {
    sorted[sort_key_of(item.first)] = &item;
    efforts.try_emplace(effort_of(item.second));
  }
  std::string bytes;
  append_bytes(bytes, static_cast<std::uint32_t>(book.size()));
  append_bytes(bytes, static_cast<std::uint32_t>(efforts.size()));
  for (std::size_t next = 0; auto& [effort, number] : efforts) {
    append_bytes(bytes, effort);
    number = next++;
  }

  std::string blocks;
  SortKey last{};
  for (std::size_t done = 0; const auto& [key, item] : sorted) {
    const auto& [position, entry] = *item;
    const auto shared = std::ranges::mismatch(key, last).in1 - key.begin();
    append_number(blocks, shared);
    blocks.append(key.begin() + shared, key.end());
    const std::string body = body_of(position, entry, efforts.at(effort_of(entry)));
    append_number(blocks, body.size());
    blocks += body;
    last = key;
    ++done;
    if (done % kEntriesPerBlock == 0 || done == book.size()) {
      append_bytes(bytes, static_cast<std::uint32_t>(blocks.size()));
      last = {};
    }
  }
  return bytes + blocks;
}

PackedEntries::PackedEntries(std::string_view bytes, std::shared_ptr<const std::string> owner)
    : owner_(std::move(owner)) {
  std::uint32_t effort_count = 0;
  take_bytes(bytes, size_);
  take_bytes(bytes, effort_count);
  efforts_ = take_part(bytes, std::uint64_t{effort_count} * sizeof(Effort));
  block_ends_ = take_part(bytes, (std::uint64_t{size_} + kEntriesPerBlock - 1) / kEntriesPerBlock *
                                     sizeof(std::uint32_t));
  blocks_ = bytes;
}

void PackedEntries::for_each(const std::function<void(const Position&, Entry)>& visit) const {
  std::size_t entries = 0;
  std::size_t bytes = 0;
  SortKey last{};
  for (std::size_t number = 0; number < block_count(); ++number) {
    bytes += block(number).size();
    for (BlockWalk walk{block(number)}; walk.next(); ++entries) {
      if (walk.key <= std::exchange(last, walk.key)) throw Error("its positions are out of order");
      const Position position = position_of(walk.key);
      visit(position, unpack(position, walk.body));
    }
  }
  if (entries != size_ || bytes != blocks_.size()) throw Error("it has a wrong count of positions");
}

std::optional<Entry> PackedEntries::find(const Position& position) const {
  const SortKey key = sort_key_of(position);
  if (size_ == 0) return std::nullopt;
  std::size_t low = 0;
  for (std::size_t high = block_count(); high - low > 1;) {
    const std::size_t middle = (low + high) / 2;
    BlockWalk walk{block(middle)};
    walk.next();
    (walk.key <= key ? low : high) = middle;
  }
  for (BlockWalk walk{block(low)}; walk.next();) {
    if (walk.key == key) return unpack(position, walk.body);
  }
  return std::nullopt;
}

std::size_t PackedEntries::block_count() const {
  return block_ends_.size() / sizeof(std::uint32_t);
}

std::string_view PackedEntries::block(std::size_t number) const {
  const std::uint32_t start = number == 0 ? 0 : item_at<std::uint32_t>(block_ends_, number - 1);
  const auto end = item_at<std::uint32_t>(block_ends_, number);
  if (start >= end || end > blocks_.size()) throw Error("it has a block out of place");
  return blocks_.substr(start, end - start);
}

Entry PackedEntries::unpack(const Position& position, std::string_view body) const {
  const auto [searches, nodes, width] = item_at<Effort>(efforts_, take_number(body));
  Entry entry{.searches = searches, .width = static_cast<std::uint16_t>(width), .nodes = nodes};
  if (const std::uint32_t others = take_number(body); others > 0)
    entry.others = score_of(others - 1);
  const MoveList legal = numbered_moves(position);
  while (!body.empty()) {
    const auto index = static_cast<std::ptrdiff_t>(take_number(body));
    const Score first_score = score_of(take_number(body));
    add_checked_move(position, legal, index, first_score, score_of(take_number(body)), entry);
  }
  check_move_count(position, legal, entry);
  return entry;
}

}  // namespace kelso::book

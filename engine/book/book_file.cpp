#include "engine/book/book_file.hpp"

#include <memory>
#include <utility>

#include "engine/book/flat_entries.hpp"
#include "engine/platform/files.hpp"
#include "engine/support/sealed_file.hpp"

namespace kelso::book {
namespace {

constexpr SealedFormat kBookFormat{.magic = "KELSOBOK", .version = 3, .name = "book"};

// Takes the field of the weights off the front, and leaves the entries.
std::string_view entry_bytes(std::string_view file, std::uint32_t& weights) {
  std::string_view bytes = kBookFormat.unseal(file);
  if (kBookFormat.version_of(file) >= 2) take_bytes(bytes, weights);
  return bytes;
}

template <class Read>
auto with_faults_as_damage(Read read) {
  try {
    return read();
  } catch (const Error& error) {
    throw Error(ErrorKind::Damaged, error.what());
  }
}

template <class Decode>
auto read_book(const std::filesystem::path& path, Decode decode_bytes) {
  try {
    // A large file of another kind is refused unread.
    if (!is_book_file(path)) throw Error(ErrorKind::Damaged, "it is not a Kelso book file");
    return decode_bytes(read_file(path));
  } catch (const Error& error) {
    throw Error(error.kind(), std::string(error.cause()))
        .at("cannot use the book '" + to_text(path) + "'");
  }
}

}  // namespace

std::string encode(const Contents& contents) {
  std::string bytes;
  append_bytes(bytes, contents.weights);
  return kBookFormat.seal(bytes + pack(contents.entries));
}

Contents decode(std::string_view file) {
  return with_faults_as_damage([&] {
    Contents contents;
    const std::string_view bytes = entry_bytes(file, contents.weights);
    if (const std::uint32_t version = kBookFormat.version_of(file); version < kBookFormat.version) {
      contents.entries = read_flat_entries(bytes, version);
    } else {
      PackedEntries(bytes).for_each([&](const Position& position, Entry entry) {
        contents.entries.emplace(position, std::move(entry));
      });
    }
    return contents;
  });
}

Contents load(const std::filesystem::path& path) {
  return read_book(path, decode);
}

PackedEntries decode_packed(std::string file) {
  if (kBookFormat.version_of(file) < kBookFormat.version) file = encode(decode(file));
  return with_faults_as_damage([&] {
    const auto owner = std::make_shared<const std::string>(std::move(file));
    std::uint32_t weights = 0;
    PackedEntries entries(entry_bytes(*owner, weights), owner);
    // A fault must show now, and not in the middle of a game.
    entries.for_each([](const Position& /*position*/, const Entry& /*entry*/) {});
    return entries;
  });
}

PackedEntries load_packed(const std::filesystem::path& path) {
  return read_book(path, decode_packed);
}

PackedEntries embedded_entries() {
  std::uint32_t weights = 0;
  return embedded_file().empty() ? PackedEntries()
                                 : PackedEntries(entry_bytes(embedded_file(), weights));
}

bool is_book_file(const std::filesystem::path& path) {
  if (is_special_file(path)) return false;  // Opening a pipe would wait for its writer.
  std::string start(kBookFormat.magic.size(), ' ');
  open_for_reading(path).read(start.data(), std::ssize(start));
  return start == kBookFormat.magic;
}

}  // namespace kelso::book

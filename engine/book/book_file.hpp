#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

#include "engine/book/entries.hpp"
#include "engine/book/packed_entries.hpp"

namespace kelso::book {

/// What a book file holds.
struct Contents {
  Entries entries;

  /// Tells apart the evaluations that a book's scores can come from. It is 0 in version 1.
  std::uint32_t weights = 0;
};

/// The bytes of a book file, which docs/book.md describes.
std::string encode(const Contents& contents);

/// Throws an Error unless `file` is a whole book with only legal positions and moves.
Contents decode(std::string_view file);

/// Throws an Error that names the file and the cause.
Contents load(const std::filesystem::path& path);

/// As decode() and load(), but the entries stay packed. Those of an earlier version are converted.
PackedEntries decode_packed(std::string file);
PackedEntries load_packed(const std::filesystem::path& path);

/// The built-in book's entries, where they lie in the program.
PackedEntries embedded_entries();

/// Whether the file starts as a book does, of any version and however damaged.
bool is_book_file(const std::filesystem::path& path);

/// The bytes of engine/book/kelso.book, or none in a build that leaves it out.
std::string_view embedded_file();

}  // namespace kelso::book

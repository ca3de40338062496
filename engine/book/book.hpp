#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "engine/board/position.hpp"
#include "engine/eval/score.hpp"

namespace kelso {

namespace book {
class PackedEntries;
}

struct BookMove {
  Move move;

  /// An estimate, for the side that plays the move.
  Score value;

  /// Whether it is the best move or as good. The engine plays only these.
  bool is_good;

  /// The move, and the book's best play after it.
  std::vector<Move> line;

  /// The nodes that the book's builder searched along that line. It is 0 for a forced move, and in
  /// a position from a book of version 1.
  std::uint64_t nodes;
};

/// An opening book. Copies are cheap, and any number of threads may read at once. Its values do not
/// hold under CaptureRule::MostPieces.
class Book {
 public:
  /// The built-in book. It is empty in a build with KELSO_EMBED_BOOK off.
  Book();

  /// Reads a book file, or throws an Error that names it. An empty path means the built-in book.
  explicit Book(const std::filesystem::path& file);

  /// Reads the bytes of a book file, which need not outlive the call, or throws an Error.
  static Book from_bytes(std::string_view bytes);

  /// The positions that it has.
  std::size_t size() const;

  /// The moves that it has for `position`, the best first. None if the position is out of book.
  std::vector<BookMove> moves(const Position& position) const;

  /// An estimate for the best of the legal moves that moves() leaves out, if the position is in the
  /// book and has any. If it is well above the others, no move is good.
  std::optional<Score> value_of_others(const Position& position) const;

 private:
  explicit Book(book::PackedEntries entries);

  std::shared_ptr<const book::PackedEntries> entries_;
};

}  // namespace kelso

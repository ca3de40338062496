#pragma once

#include <deque>
#include <optional>
#include <string_view>

#include "engine/endgame/census.hpp"
#include "engine/endgame/format/packed_table.hpp"
#include "engine/endgame/slice.hpp"

namespace kelso::endgame {

/// What a file's contents begin with, for each matchup. The packed tables follow.
struct TableEntry {
  Census census;
  std::uint64_t packed_bytes;
};

/// The values or the progress of one slice.
class TableFile {
 public:
  struct Table {
    Table(Matchup of, const Census& counts, const PagedFile& file, std::string_view bytes,
          int max_value)
        : matchup(of), index(of), packed(file, bytes, index.size(), max_value), census(counts) {}

    std::optional<int> at(const Placements& placements) const {
      return packed.at(index.of(placements));
    }

    Matchup matchup;
    TableIndex index;
    PackedTable packed;
    Census census;
  };

  /// Reads `bytes` in place, or throws an Error that says what is wrong with them.
  TableFile(FileKind kind, const Slice& slice, std::string_view bytes);

  /// In the order of Slice::matchups().
  const std::deque<Table>& tables() const { return tables_; }
  const PagedFile& pages() const { return pages_; }

 private:
  PagedFile pages_;
  std::deque<Table> tables_;
};

}  // namespace kelso::endgame

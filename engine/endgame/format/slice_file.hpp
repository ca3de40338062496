#pragma once

#include <deque>
#include <optional>
#include <string_view>

#include "engine/endgame/census.hpp"
#include "engine/endgame/format/packed_array.hpp"
#include "engine/endgame/slice.hpp"

namespace kelso::endgame {

/// A DTE file holds the winner's moves.
inline constexpr int kLongestDteMoves = 127;

/// What a file's contents begin with, for each matchup. The packed arrays follow.
struct MatchupHeader {
  Census census;
  std::uint64_t packed_bytes;
};

/// One matchup of a SliceFile.
struct StoredMatchup {
  StoredMatchup(Matchup of, const Census& counts, const PagedFile& file, std::string_view bytes,
                int max_value)
      : matchup(of), index(of), packed(file, bytes, index.size(), max_value), census(counts) {}

  std::optional<int> at(const Placements& placements) const {
    return packed.at(index.of(placements));
  }

  Matchup matchup;
  MatchupIndex index;
  PackedArray packed;
  Census census;

  /// In a WDL file from version 2 on. `spoiled` has the values without the 80-ply rule of the
  /// positions that it spoils, and draws elsewhere. It is absent if there are none.
  bool knows_spoiled = false;
  std::optional<PackedArray> spoiled;
};

/// The WDL, the DTZ or the DTE of one slice.
class SliceFile {
 public:
  /// Reads `bytes` in place, or throws an Error that says what is wrong with them.
  SliceFile(FileKind kind, const Slice& slice, std::string_view bytes);

  /// In the order of Slice::matchups().
  const std::deque<StoredMatchup>& matchups() const { return matchups_; }
  const PagedFile& pages() const { return pages_; }

 private:
  PagedFile pages_;
  std::deque<StoredMatchup> matchups_;
};

}  // namespace kelso::endgame

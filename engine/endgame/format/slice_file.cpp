#include "engine/endgame/format/slice_file.hpp"

#include <array>

#include "engine/board/game.hpp"
#include "engine/endgame/format/bytes.hpp"
#include "engine/endgame/wdl.hpp"
#include "engine/support/error.hpp"

namespace kelso::endgame {

SliceFile::SliceFile(FileKind kind, const Slice& slice, std::string_view bytes)
    : pages_(kind, slice.name(), bytes) {
  const auto require = [](bool holds) {
    if (!holds) throw Error(ErrorKind::Damaged, std::string(kDamageReport));
  };
  const std::vector<Matchup> matchups = slice.matchups();
  const std::string_view contents = pages_.contents();
  std::size_t offset = matchups.size() * sizeof(MatchupHeader);
  require(offset <= contents.size() && pages_.check(contents.substr(0, offset)));
  constexpr std::array kMaxValues{static_cast<int>(Wdl::Win), kQuietPlyLimit, kLongestDteMoves};
  const int max_value = kMaxValues.at(static_cast<std::size_t>(kind));
  for (const Matchup matchup : matchups) {
    const auto entry = load<MatchupHeader>(contents, matchups_.size() * sizeof(MatchupHeader));
    require(entry.packed_bytes <= contents.size() - offset);
    const auto size = static_cast<std::size_t>(entry.packed_bytes);
    matchups_.emplace_back(matchup, entry.census, pages_, contents.substr(offset, size), max_value);
    offset += size;
  }
  if (kind != FileKind::Wdl || pages_.version() < 2) return;
  for (StoredMatchup& part : matchups_) {
    require(sizeof(std::uint64_t) <= contents.size() - offset &&
            pages_.check(contents.substr(offset, sizeof(std::uint64_t))));
    const auto size = load<std::uint64_t>(contents, offset);
    offset += sizeof size;
    require(size <= contents.size() - offset);
    part.knows_spoiled = true;
    if (size == 0) continue;
    part.spoiled.emplace(pages_, contents.substr(offset, static_cast<std::size_t>(size)),
                         part.index.size(), max_value);
    offset += static_cast<std::size_t>(size);
  }
}

}  // namespace kelso::endgame

#include "engine/endgame/format/table_file.hpp"

#include "engine/board/game.hpp"
#include "engine/endgame/format/bytes.hpp"
#include "engine/endgame/wdl.hpp"
#include "engine/support/error.hpp"

namespace kelso::endgame {

TableFile::TableFile(FileKind kind, const Slice& slice, std::string_view bytes)
    : pages_(kind, slice.name(), bytes) {
  const auto require = [](bool holds) {
    if (!holds) throw Error(std::string(kDamageReport));
  };
  const std::vector<Matchup> matchups = slice.matchups();
  const std::string_view contents = pages_.contents();
  std::size_t offset = matchups.size() * sizeof(TableEntry);
  require(offset <= contents.size() && pages_.check(contents.substr(0, offset)));
  for (const Matchup matchup : matchups) {
    const auto entry = load<TableEntry>(contents, tables_.size() * sizeof(TableEntry));
    require(entry.packed_bytes <= contents.size() - offset);
    tables_.emplace_back(matchup, entry.census, pages_, contents.substr(offset, entry.packed_bytes),
                         kind == FileKind::Values ? static_cast<int>(Wdl::Win) : kQuietPlyLimit);
    offset += entry.packed_bytes;
  }
}

}  // namespace kelso::endgame

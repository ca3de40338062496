// Solves the endings that are embedded in the binary. It runs during the build, on the machine
// that builds.

#include <cstdio>
#include <deque>
#include <fstream>
#include <string>

#include "engine/endgame/embedded/layout.hpp"
#include "engine/endgame/format/bytes.hpp"
#include "engine/endgame/format/packer.hpp"

namespace kelso::endgame {
namespace {

void embed_values(Matchup matchup, const RawWdlSet& raw, std::string& bytes) {
  const std::size_t first = kEmbeddedLayout.first(matchup);
  const MatchupIndex index(matchup);
  // An index that is no position repeats the one before it, which suits those who compress this.
  int value = 0;
  Index next = 0;
  const auto fill_to = [&](Index end) {
    for (; next < end; ++next)
      bytes[(first + next) / 4] |= static_cast<char>(value << (first + next) % 4 * 2);
  };
  index.for_each_position([&](Index at, const Position& position) {
    fill_to(at);
    value = static_cast<int>(raw.value(position));
  });
  fill_to(index.size());
}

std::string embedded_bytes() {
  std::string bytes(kEmbeddedLayout.value_bytes(), 0);
  RawWdlSet raw;
  std::deque<std::vector<SolvedMatchup>> kept;
  for (const Slice& slice : slices_up_to(kEmbeddedPieces)) {
    const auto& solved = kept.emplace_back(solve(slice, raw, {}, [](double) {}));
    for (const SolvedMatchup& part : solved) embed_values(part.matchup, raw, bytes);
    const std::string dtz = pack_file(FileKind::Dtz, solved);
    append_bytes(bytes, static_cast<std::uint32_t>(dtz.size()));
    bytes += dtz;
  }
  return bytes;
}

}  // namespace
}  // namespace kelso::endgame

int main(int count, char** arguments) {
  if (count != 2) {
    std::fputs("usage: kelso_make_endings FILE\n", stderr);
    return 2;
  }
  std::ofstream file(arguments[1], std::ios::binary);
  file << kelso::endgame::embedded_bytes();
  file.close();
  if (!file) std::perror(arguments[1]);
  return file ? 0 : 1;
}

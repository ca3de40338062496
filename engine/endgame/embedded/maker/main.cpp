// Solves the endings that are embedded in the binary. It runs during the build, on the machine
// that builds.

#include <cstdio>
#include <deque>
#include <fstream>
#include <string>

#include "engine/endgame/embedded/layout.hpp"
#include "engine/endgame/solver/solver.hpp"

namespace kelso::endgame {
namespace {

void embed(const SolvedTable& solved, const WorkTables& tables, std::string& bytes) {
  const TableIndex index(solved.matchup);
  const Index first = kEmbeddedLayout.first(solved.matchup);
  for (Index at = 0; at < index.size(); ++at) {
    const std::optional<Position> position = index.position(at);
    if (!position) continue;
    const auto value = static_cast<int>(tables.value(*position));
    bytes[(first + at) / 4] |= static_cast<char>(value << (first + at) % 4 * 2);
    bytes[kEmbeddedLayout.value_bytes() + first + at] = static_cast<char>(solved.win_plies[at]);
  }
}

std::string embedded_bytes() {
  std::string bytes(kEmbeddedLayout.value_bytes() + kEmbeddedLayout.size(), 0);
  WorkTables tables;
  std::deque<std::vector<SolvedTable>> kept;
  for (const Slice& slice : slices_up_to(kEmbeddedPieces)) {
    for (const SolvedTable& solved : kept.emplace_back(solve(slice, tables, [](double) {}))) {
      embed(solved, tables, bytes);
    }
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

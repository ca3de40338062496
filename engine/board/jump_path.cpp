#include "engine/board/jump_path.hpp"

#include "engine/board/move_generation.hpp"

namespace kelso {
namespace {

// Visits each way to go on from `path` over all of `victims`.
template <class Visit>
void trace_paths(Path& path, Bitboard victims, Visit& visit) {
  if (victims == 0) return visit(path);
  const Square from = path.back();
  const Bitboard here = bitboard_of(from);
  for (const Square to : SquaresIn(jump_landings(here, here, victims, kAllSquares))) {
    path.push_back(to);
    trace_paths(path, victims ^ bitboard_of(between(from, to)), visit);
    path.pop_back();
  }
}

template <class Visit>
void for_each_path(Move move, Visit visit) {
  Path path;
  path.push_back(move.from());
  if (!move.is_jump()) path.push_back(move.to());
  trace_paths(path, move.captured(), visit);
}

}  // namespace

std::vector<Path> paths_of(Move move) {
  std::vector<Path> paths;
  for_each_path(move, [&](const Path& path) { paths.push_back(path); });
  return paths;
}

Path path_of(Move move) {
  Path first;
  for_each_path(move, [&](const Path& path) {
    if (first.empty()) first = path;
  });
  return first;
}

}  // namespace kelso

#include "engine/board/move_generation.hpp"

#include <algorithm>

namespace kelso {

void keep_longest_jumps(MoveList& jumps) {
  int most = 0;
  for (const Move jump : jumps) most = std::max(most, count(jump.captured()));
  jumps.erase_if([&](Move jump) { return count(jump.captured()) < most; });
}

void merge_equal_moves(MoveList& moves) {
  MoveList distinct;
  for (const Move move : moves) {
    if (!distinct.contains(move)) distinct.push_back(move);
  }
  moves = distinct;
}

}  // namespace kelso

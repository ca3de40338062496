#pragma once

#include <vector>

#include "engine/board/move.hpp"

namespace kelso {

/// The squares on which a piece stands during its move, both ends included. A jump takes at most
/// nine pieces.
using Path = FixedList<Square, 10>;

/// Every route that `move` can take, in ascending order. Only a king's loop gives more than one.
std::vector<Path> paths_of(Move move);

/// The first of paths_of(move), which is the one that we write.
Path path_of(Move move);

}  // namespace kelso

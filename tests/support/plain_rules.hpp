#pragma once

#include <string>
#include <vector>

#include "engine/board/move_generation.hpp"

namespace kelso::test {

/// A move as text with every landing square, and the FEN after it.
using PlainMove = std::pair<std::string, std::string>;

/// Every path of every legal move, sorted. It is the slow reference for the move generator: an
/// 8 by 8 array of letters, walked square by square as the rule book describes.
std::vector<PlainMove> plain_moves(const Position& position, CaptureRule rule);

}  // namespace kelso::test

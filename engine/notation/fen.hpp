#pragma once

#include <string>
#include <string_view>

#include "engine/board/position.hpp"

namespace kelso {

/// Reads a FEN as people type it (see docs/rules.md), or throws an Error that names the square or
/// field at fault.
Position parse_fen(std::string_view text);

/// Writes `B:W21,22,K30:B1,2,K9`.
std::string to_fen(const Position& position);

}  // namespace kelso

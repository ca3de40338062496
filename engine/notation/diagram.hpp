#pragma once

#include <string>

#include "engine/board/position.hpp"

namespace kelso {

/// The board in plain text beside its square numbers, Black at the top. Men are `b` and `w`, and
/// kings are capitals. Each line ends in a newline.
std::string to_diagram(const Position& position);

}  // namespace kelso

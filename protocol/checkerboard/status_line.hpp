#pragma once

#include <chrono>
#include <string>
#include <string_view>

#include "engine/search/result.hpp"

namespace kelso::checkerboard {

/// `value=12  depth 18/27  1.25 s  nodes 9876543  7901 kN/s  pv 11-15 23-19`, or with several lines
/// each move's score in place of the pv. `elapsed` runs on between iterations.
std::string status_line(const SearchResult& result, std::chrono::duration<double> elapsed);

/// The score, depth and nodes in any engine's status line, or zeros. The line has no fixed form,
/// so this goes by the words that engines commonly use. The result's one line has no moves.
SearchResult figures_in(std::string_view status);

}  // namespace kelso::checkerboard

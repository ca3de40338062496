#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

#include "engine/proof/solver.hpp"
#include "engine/search/result.hpp"

namespace kelso::checkerboard {

/// `value=12  pv 11-15 23-19  depth 18/27  1.25 s  nodes 9876543  7901 kN/s`. The window cuts the
/// line short, so the score and the play come first. Several lines give each move's score.
/// `skill_level` is named if it has weakened the search, and `elapsed` runs on between iterations.
std::string status_line(const SearchResult& result, int skill_level,
                        std::chrono::duration<double> elapsed);

/// `(solving: at least a draw, 1234 positions proved)`, to stand before a status line.
std::string solving_status(const proof::Finding& found);

// Another engine's status line has no fixed form, so these go by the words that are common.

std::optional<Score> score_in(std::string_view status);

/// The depth and nodes, or zeros, in a result with no lines.
SearchResult effort_in(std::string_view status);

}  // namespace kelso::checkerboard

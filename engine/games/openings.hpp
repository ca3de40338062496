#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/board/game.hpp"

namespace kelso {

struct Opening {
  std::string name;
  Game game;
  std::string warnings;  ///< The reader's, a line each, to be shown to the user.
};

struct OpeningRules {
  CaptureRule captures = CaptureRule::Free;
  int max_plies = kMaxGamePlies;  ///< Longer openings are cut to this.
};

/// A built-in set such as `3move`, `11man` or `unbalanced`; or the file of that name, in any form
/// that GameReader takes; or else names and numbers with commas between them. There is at least one
/// opening, and each can be played on from; otherwise an Error names the place and the cause.
std::vector<Opening> load_openings(std::string_view source, const OpeningRules& rules = {});

/// The openings in a UTF-8 text, which as a rule has one a line. Errors name `source`.
std::vector<Opening> parse_opening_lines(std::string_view text, std::string_view source,
                                         const OpeningRules& rules = {});

}  // namespace kelso

#pragma once

#include <span>
#include <string>
#include <string_view>

#include "engine/board/jump_path.hpp"
#include "engine/notation/pdn/record.hpp"

namespace kelso::pdn {

struct WrittenMove {
  Path path;
  std::string_view text;
};

/// Where a line of moves begins.
struct LineStart {
  Position position;
  CaptureRule rule;
  int ply;    ///< The plies from the start of the record.
  int depth;  ///< 0 for the main line, 1 for its variations, and so on.

  /// "move 12... (ply 24)" for the line's move at `index`, for a message.
  std::string name_of_move(int index) const;
};

/// Sets the move of each of `plies` from its written form. Where the ends of a jump fit several
/// jumps, the later moves decide. Throws a Fault if they cannot, or if a move is illegal.
void replay(const LineStart& start, std::span<const WrittenMove> written, std::span<Ply> plies);

}  // namespace kelso::pdn

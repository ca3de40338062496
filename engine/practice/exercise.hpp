#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/board/game.hpp"
#include "engine/endgame/wdl.hpp"

namespace kelso::practice {

enum class Kind : std::uint8_t {
  Puzzle,   ///< One line of moves solves it.
  Mistake,  ///< A position of the learner's own game, which any good move solves.
  Drill,    ///< A standard ending, played out. Any move that keeps the result will do.
};

enum class Theme : std::uint8_t {
  Shot,          ///< Gives pieces, and by forced jumps takes more.
  Sacrifice,     ///< Gives a piece that does not come back at once.
  Exchange,      ///< Gives pieces, and takes as many.
  Breakthrough,  ///< Gives a piece to get a king.
  Fork,          ///< Attacks two pieces at once, as in the breeches.
  Squeeze,       ///< Attacks one piece.
  Block,         ///< Leaves the opponent no move, or none that does not give a piece away.
  Jump,          ///< The right one of several jumps.
  Quiet,         ///< Begins with a move that neither gives nor attacks anything.
  Defence,       ///< Saves the draw.
  Opening,       ///< Twenty pieces or more.
  Ending,        ///< Eight pieces or fewer.
};

inline constexpr int kMaxDifficulty = 10;

/// A position for a learner, who has the move.
struct Exercise {
  Kind kind = Kind::Puzzle;
  Position start = Position::start();
  CaptureRule rule = CaptureRule::Free;

  /// What the learner can get. It is only an estimate for a mistake.
  Wdl goal = Wdl::Win;

  /// Of a puzzle: both sides' moves, from the learner's first to the learner's last.
  std::vector<Move> solution;
  std::vector<Theme> themes;
  int difficulty = 0;  ///< Of a puzzle: from 1 to kMaxDifficulty.

  std::string name;            ///< Of a drill, or the number of the move that was a mistake.
  std::string advice;          ///< Of a drill: the idea, in a sentence or two.
  std::optional<Move> played;  ///< The mistake.

  Side learner() const { return start.side_to_move(); }
  Game game() const { return Game(start, rule); }

  friend bool operator==(const Exercise&, const Exercise&) = default;
};

/// Which puzzles are wanted.
struct Selection {
  std::optional<Theme> theme;
  int easiest = 1;
  int hardest = kMaxDifficulty;

  bool admits(const Exercise& puzzle) const;

  /// Reads `4` or `3-6`, or throws an Error.
  void set_difficulty(std::string_view text);

  friend bool operator==(const Selection&, const Selection&) = default;
};

/// The names are those of the enumerators, in lower case.
std::string_view to_text(Kind kind);
std::string_view to_text(Theme theme);
std::string to_text(std::span<const Theme> themes, std::string_view separator);

/// Each throws an Error that lists the names.
Kind parse_kind(std::string_view text);
Theme parse_theme(std::string_view text);
Wdl parse_goal(std::string_view text);

}  // namespace kelso::practice

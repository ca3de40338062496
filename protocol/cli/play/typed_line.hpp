#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <utility>

#include "engine/board/game.hpp"
#include "engine/notation/move_text.hpp"
#include "engine/support/text.hpp"

// What a game and an exercise at the terminal have in common.

namespace kelso::play {

/// A line that a player has typed, which is not empty.
struct TypedLine {
  explicit TypedLine(std::string_view line)
      : text(line), word(split_words(line).front()), argument(trim(line.substr(word.size()))) {
    if (word == "?") word = "help";
    if (equal_ignoring_case(word, "exit")) word = "quit";
  }

  bool is(std::string_view command) const { return equal_ignoring_case(word, command); }
  bool may_be_move() const { return std::ranges::any_of(text, is_digit); }

  /// People also type a move as "11 15".
  std::string as_move() const {
    if (!std::ranges::all_of(text, [](char c) { return is_digit(c) || is_space(c); }))
      return std::string(text);
    std::string move;
    for (const std::string_view square : split_words(text))
      move.append(move.empty() ? "" : "-").append(square);
    return move;
  }

  std::string complaint() const {
    return quote(text) + " is neither a move nor a command. Type 'help' for those.";
  }

  std::string_view text;
  std::string_view word;
  std::string_view argument;
};

inline std::string legal_moves_text(const Game& game) {
  MoveList moves = game.legal_moves();
  std::ranges::sort(moves, {}, [](Move move) { return std::pair(move.from(), move.to()); });
  return (must_jump(game.position()) ? "You must jump: " : "Legal moves: ") +
         kelso::to_text(moves, ", ");
}

}  // namespace kelso::play

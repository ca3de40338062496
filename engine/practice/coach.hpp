#pragma once

// Working through an exercise.
//
//     Attempt attempt(find_drill("first position"));
//     const Feedback feedback = attempt.play(engine, parse_move(attempt.game().position(),
//     "15-19"));

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/practice/exercise.hpp"
#include "engine/practice/hint.hpp"

namespace kelso::practice {

/// A draw that has been held for this many moves is taken as shown.
inline constexpr int kMovesToHold = 20;

enum class Mark : std::uint8_t {
  Right,   ///< The move and the reply are played, and the learner moves again.
  Wrong,   ///< The move is not played.
  Solved,  ///< The exercise is over.
  Failed,  ///< A drill has ended badly, after a slip that only a table would have shown.
};

/// The enumerator's name, in lower case.
std::string_view to_text(Mark mark);

struct Feedback {
  Mark mark;
  std::optional<Move> reply;
  std::vector<Move> refutation;  ///< What would follow a wrong move.
  std::string text;              ///< In sentences. It may be empty after a right move.
};

/// What the learner is asked to do, such as "White to move and win."
std::string task_text(const Exercise& exercise, play::Colours colours = kColoursOfFen);

/// One go at an exercise. Any engine will do, whatever its level.
class Attempt {
 public:
  explicit Attempt(Exercise exercise, play::Colours colours = kColoursOfFen);

  /// Takes up an attempt in which `moves`, of both sides, have been played. It is an Error if they
  /// are illegal or leave a puzzle's solution, or if the learner has no move after them.
  Attempt(Exercise exercise, std::span<const Move> moves);

  const Exercise& exercise() const { return exercise_; }
  const Game& game() const { return game_; }
  bool is_over() const { return is_over_; }

  /// Whether there has been no wrong move and no hint.
  bool is_clean() const { return is_clean_; }

  /// Judges a move, and answers it. One that is illegal, or comes after the end, is an Error.
  Feedback play(Engine& engine, Move move, const SearchControl& control = {});

  /// A move that play() takes, and why.
  Hint hint(Engine& engine, const SearchControl& control = {});

 private:
  Feedback play_in_puzzle(Engine& engine, Move move, const SearchControl& control) const;
  Feedback play_in_mistake(Engine& engine, Move move, const SearchControl& control) const;
  Feedback play_in_drill(Engine& engine, Move move, const SearchControl& control) const;
  Feedback refusal(const Engine& engine, const Line& line, std::string_view verdict) const;
  MoveList other_moves(std::optional<Move> move) const;
  void require_unfinished() const;

  Exercise exercise_;
  play::Colours colours_;
  Game game_;
  bool is_over_ = false;
  bool is_clean_ = true;
};

}  // namespace kelso::practice

#include "engine/practice/puzzle_file.hpp"

#include "engine/notation/fen.hpp"
#include "engine/notation/move_text.hpp"
#include "engine/platform/files.hpp"
#include "engine/practice/versioned_lines.hpp"
#include "engine/support/error.hpp"
#include "engine/support/text.hpp"

namespace kelso::practice {
namespace {

constexpr std::string_view kPuzzleFileHeading = "# Kelso puzzles 1";

Exercise parse_puzzle_line(std::string_view line) {
  constexpr std::size_t kWordsBeforeMoves = 5;
  const std::vector<std::string_view> words = split_words(line);
  if (words.size() <= kWordsBeforeMoves || words[1] != "#")
    throw Error("expected FEN # GOAL DIFFICULTY THEMES MOVE...");
  Exercise puzzle{
      .start = parse_fen(words[0]),
      .goal = parse_goal(words[2]),
      .difficulty = static_cast<int>(parse_integer(words[3], "the difficulty", 1, kMaxDifficulty))};
  for (const std::string_view name : split(words[4], ','))
    puzzle.themes.push_back(parse_theme(name));
  Game game = puzzle.game();
  for (const std::string_view move : std::span(words).subspan(kWordsBeforeMoves))
    game.play(parse_move(game.position(), move));
  if (game.plies() % 2 == 0)
    throw Error("the solution must end with a move of the side that solves");
  puzzle.solution.assign(game.moves().begin(), game.moves().end());
  return puzzle;
}

}  // namespace

std::string puzzle_file_text(std::span<const Exercise> puzzles) {
  std::string text = std::string(kPuzzleFileHeading) + '\n';
  for (const Exercise& puzzle : puzzles) {
    text += to_fen(puzzle.start) + " # " + std::string(to_text(puzzle.goal)) + ' ' +
            std::to_string(puzzle.difficulty) + ' ' + to_text(puzzle.themes, ",") + ' ' +
            kelso::to_text(puzzle.solution) + '\n';
  }
  return text;
}

std::vector<Exercise> parse_puzzle_file(std::string_view text, std::string_view source) {
  std::vector<Exercise> puzzles;
  for_each_versioned_line(text, source, kPuzzleFileHeading, [&](std::string_view line) {
    puzzles.push_back(parse_puzzle_line(line));
  });
  return puzzles;
}

std::vector<Exercise> read_puzzle_file(const std::filesystem::path& path) {
  return parse_puzzle_file(read_file(path, kMaxPuzzleFileBytes), kelso::to_text(path));
}

}  // namespace kelso::practice

#include "engine/practice/exercise.hpp"

#include <algorithm>
#include <array>

#include "engine/support/error.hpp"
#include "engine/support/text.hpp"

namespace kelso::practice {
namespace {

constexpr auto kKindNames = std::to_array<std::string_view>({"puzzle", "mistake", "drill"});
constexpr auto kGoalNames = std::to_array<std::string_view>({"draw", "win"});
constexpr auto kThemeNames = std::to_array<std::string_view>(
    {"shot", "sacrifice", "exchange", "breakthrough", "fork", "squeeze", "block", "jump", "quiet",
     "defence", "opening", "ending"});

std::size_t place_among(std::span<const std::string_view> names, std::string_view text,
                        std::string_view what) {
  std::string all;
  for (std::size_t index = 0; index < names.size(); ++index) {
    if (equal_ignoring_case(names[index], text)) return index;
    all.append(all.empty() ? "" : ", ").append(names[index]);
  }
  throw Error("unknown " + std::string(what) + ' ' + quote(text) + "; expected one of " + all);
}

}  // namespace

bool Selection::admits(const Exercise& puzzle) const {
  return puzzle.difficulty >= easiest && puzzle.difficulty <= hardest &&
         (!theme || std::ranges::count(puzzle.themes, *theme) > 0);
}

void Selection::set_difficulty(std::string_view text) {
  const std::size_t dash = text.find('-', 1);
  easiest = hardest =
      static_cast<int>(parse_integer(text.substr(0, dash), "the difficulty", 1, kMaxDifficulty));
  if (dash == std::string_view::npos) return;
  hardest = static_cast<int>(
      parse_integer(text.substr(dash + 1), "the greatest difficulty", easiest, kMaxDifficulty));
}

std::string_view to_text(Kind kind) {
  return kKindNames.at(static_cast<std::size_t>(kind));
}

std::string_view to_text(Theme theme) {
  return kThemeNames.at(static_cast<std::size_t>(theme));
}

std::string to_text(std::span<const Theme> themes, std::string_view separator) {
  std::string text;
  for (const Theme theme : themes)
    text.append(text.empty() ? "" : separator).append(to_text(theme));
  return text;
}

Kind parse_kind(std::string_view text) {
  return static_cast<Kind>(place_among(kKindNames, text, "kind of exercise"));
}

Theme parse_theme(std::string_view text) {
  return static_cast<Theme>(place_among(kThemeNames, text, "theme"));
}

Wdl parse_goal(std::string_view text) {
  return place_among(kGoalNames, text, "goal") == 0 ? Wdl::Draw : Wdl::Win;
}

}  // namespace kelso::practice

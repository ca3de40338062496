#include "protocol/checkerboard/status_line.hpp"

#include <algorithm>
#include <charconv>
#include <cstdlib>

#include <fmt/format.h>

#include "engine/notation/move_text.hpp"
#include "engine/search/skill.hpp"
#include "engine/support/text.hpp"

namespace kelso::checkerboard {
namespace {

std::string verdict_on(const Line& line) {
  const std::string_view outcome = line.score > kDraw ? "win" : "loss";
  if (const auto moves = moves_to_end(line.score)) {
    return fmt::format(" ({} in {})", outcome, std::abs(*moves));
  }
  if (is_decisive(line.score)) return fmt::format(" (tablebase {})", outcome);
  if (line.spoiled)
    return fmt::format(" (draw, a {} without the 80-ply rule)", to_text(*line.spoiled));
  return line.certain ? " (draw)" : "";
}

std::string pv_words(const Line& line, std::size_t most_plies) {
  return "  pv " + to_text(std::span(line.moves).first(std::min(line.moves.size(), most_plies)));
}

std::string score_of_each(const std::vector<Line>& lines) {
  std::string text;
  for (const Line& line : lines) {
    text += fmt::format("  {}: {}", to_text(line.moves.front()), line.score.value());
  }
  return text;
}

// The number after the first `label` that has one, within `limit` of zero.
std::optional<std::int64_t> number_after(std::string_view status, std::string_view label,
                                         std::int64_t limit) {
  std::string text(status);
  std::ranges::transform(text, text.begin(), to_lower);
  for (std::size_t at = 0; (at = text.find(label, at)) != std::string::npos;) {
    // Cake stops on a bound, such as `value>12`, as often as not.
    at = std::min(text.find_first_not_of(" =<>:+", at + label.size()), text.size());
    std::int64_t number = 0;
    if (std::from_chars(text.data() + at, text.data() + text.size(), number).ec == std::errc{}) {
      return std::clamp(number, -limit, limit);
    }
  }
  return std::nullopt;
}

}  // namespace

std::string status_line(const SearchResult& result, int skill_level,
                        std::chrono::duration<double> elapsed) {
  const std::string level =
      skill_level < kFullSkill ? fmt::format(" (level {} of {})", skill_level, kFullSkill) : "";
  if (result.lines.empty()) return "thinking" + level;
  const Line& best = result.lines.front();
  const bool several = result.lines.size() > 1;
  const std::string value =
      fmt::format("value={}{}{}", best.score.value(), verdict_on(best), level);
  if (result.from_book) {
    return value + " (book move)" + pv_words(best, several ? 4 : 10) +
           (several ? "  values" + score_of_each(result.lines) : "");
  }
  return fmt::format("{}{}  depth {}/{}  {:.2f} s  nodes {}  {} kN/s", value,
                     several ? score_of_each(result.lines) : pv_words(best, 10),
                     result.depth.value(), result.selective_depth, elapsed.count(), result.nodes,
                     result.nodes_per_second() / 1000);
}

std::string solving_status(const proof::Finding& found) {
  if (found.value()) return "(solved) ";
  std::string_view bound;
  if (found.lower == Wdl::Draw) bound = "at least a draw, ";
  if (found.upper == Wdl::Draw) bound = "at most a draw, ";
  return fmt::format("({}: {}{} positions proved) ",
                     found.halt == proof::Halt::Running ? "solving" : "not solved", bound,
                     found.proved_positions);
}

std::optional<Score> score_in(std::string_view status) {
  for (const std::string_view label : {"value", "eval", "total"}) {
    if (const auto number = number_after(status, label, kWin.value())) {
      return Score(static_cast<int>(*number));
    }
  }
  return std::nullopt;
}

SearchResult effort_in(std::string_view status) {
  const auto count_after = [&](std::string_view label, std::int64_t limit) {
    return std::abs(number_after(status, label, limit).value_or(0));
  };
  return {.depth = Depth(static_cast<int>(count_after("depth", kMaxPly))),
          .nodes = static_cast<std::uint64_t>(count_after("nodes", std::int64_t{1} << 50))};
}

}  // namespace kelso::checkerboard

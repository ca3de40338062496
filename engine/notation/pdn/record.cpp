#include "engine/notation/pdn/record.hpp"

#include <algorithm>
#include <utility>

#include "engine/support/text.hpp"

namespace kelso::pdn {

std::string_view to_text(Result result) {
  switch (result) {
    case Result::BlackWins:
      return "1-0";
    case Result::WhiteWins:
      return "0-1";
    case Result::Draw:
      return "1/2-1/2";
    case Result::Unknown:
      break;
  }
  return "*";
}

std::optional<Result> to_result(std::string_view text) {
  std::string plain = plain_punctuation(text);
  std::erase_if(plain, is_space);
  if (plain == "1-0" || plain == "2-0") return Result::BlackWins;
  if (plain == "0-1" || plain == "0-2") return Result::WhiteWins;
  if (plain == "*" || plain == "0-0") return Result::Unknown;
  for (const std::string_view draw : {"1/2-1/2", "1-1", "1/2", "\u00BD-\u00BD", "\u00BD"}) {
    if (plain == draw) return Result::Draw;
  }
  return std::nullopt;
}

Result result_by_rule(const Game& game) {
  const std::optional<Ending> ending = game.ending();
  if (!ending) return Result::Unknown;
  if (*ending != Ending::NoMoves) return Result::Draw;
  return win_for(opposite(game.position().side_to_move()));
}

std::string_view Record::tag(std::string_view name) const {
  const auto found = std::ranges::find_if(tags, [&](const Tag& given) {
    return !given.value.empty() && equal_ignoring_case(given.name, name);
  });
  return found == tags.end() ? std::string_view() : found->value;
}

void Record::set_tag(std::string_view name, std::string value) {
  const auto found = std::ranges::find_if(
      tags, [&](const Tag& given) { return equal_ignoring_case(given.name, name); });
  if (found == tags.end()) {
    tags.push_back({std::string(name), std::move(value)});
  } else {
    found->value = std::move(value);
  }
}

std::string_view Record::player(Side side) const {
  const std::string_view name = tag(side == Side::Black ? "Black" : "White");
  return name.empty() ? tag(side == Side::Black ? "P1" : "P2") : name;
}

Game Record::game() const {
  Game game(start, rule);
  for (const Ply& ply : main.plies) game.play(ply.move);
  return game;
}

Position Record::last_position() const {
  Position position = start;
  for (const Ply& ply : main.plies) position = position.after(ply.move);
  return position;
}

Line line_of(std::span<const Move> moves) {
  Line line;
  for (const Move move : moves) line.plies.push_back({.move = move});
  return line;
}

Record record_of(const Game& game) {
  return {.start = game.start(),
          .rule = game.capture_rule(),
          .main = line_of(game.moves()),
          .result = result_by_rule(game)};
}

std::string move_number(const Position& start, int ply) {
  if (start.side_to_move() == Side::White) ++ply;
  return std::to_string(ply / 2 + 1) + (ply % 2 == 0 ? "." : "...");
}

}  // namespace kelso::pdn

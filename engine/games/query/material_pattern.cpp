#include "engine/games/query/material_pattern.hpp"

#include <algorithm>
#include <string>

#include "engine/support/error.hpp"
#include "engine/support/text.hpp"

namespace kelso {
namespace {

std::optional<int> count_of_pieces_in(std::string_view digits) {
  const std::optional<std::int64_t> number = to_integer(digits);
  if (!number || *number < 0 || *number > kMaxPiecesPerSide) return std::nullopt;
  return static_cast<int>(*number);
}

std::optional<MaterialPattern::Force> force_written_as(std::string_view text) {
  if (const std::optional<int> pieces = count_of_pieces_in(text)) return {{*pieces, std::nullopt}};
  std::optional<int> men;
  std::optional<int> kings;
  while (!text.empty()) {
    const std::size_t letter = text.find_first_of("km");
    if (letter == std::string_view::npos) return std::nullopt;
    std::optional<int>& kind = text[letter] == 'k' ? kings : men;
    if (kind) return std::nullopt;
    kind = count_of_pieces_in(text.substr(0, letter));
    if (!kind) return std::nullopt;
    text.remove_prefix(letter + 1);
  }
  const int pieces = men.value_or(0) + kings.value_or(0);
  if ((!men && !kings) || pieces > kMaxPiecesPerSide) return std::nullopt;
  return {{pieces, kings.value_or(0)}};
}

}  // namespace

bool MaterialPattern::matches(const Position& position) const {
  const auto has = [&](Side side, const Force& force) {
    return count(position.pieces(side)) == force.pieces &&
           (!force.kings || count(position.kings(side)) == *force.kings);
  };
  return has(Side::Black, black) && has(Side::White, white);
}

MaterialPattern parse_material_pattern(std::string_view text) {
  std::string plain(text);
  std::erase_if(plain, is_space);
  std::ranges::transform(plain, plain.begin(), to_lower);
  if (const std::vector<std::string_view> sides = split(plain, 'v'); sides.size() == 2) {
    const auto black = force_written_as(sides[0]);
    const auto white = force_written_as(sides[1].substr(sides[1].starts_with('s') ? 1 : 0));
    if (black && white) return {*black, *white};
  }
  throw Error(quote(text) + " is not material like 4v3 in pieces, or 2kv1k1m in kings and men");
}

}  // namespace kelso

#pragma once

#include <string_view>

#include "engine/board/square.hpp"
#include "engine/support/error.hpp"
#include "engine/support/text.hpp"

namespace kelso {

constexpr std::string_view to_text(Side side) {
  return side == Side::Black ? "Black" : "White";
}

/// Reads a square's number, which may have leading zeros.
inline Square parse_square(std::string_view text) {
  const auto number = !text.empty() && is_digit(text.front()) ? to_integer(text) : std::nullopt;
  if (!number || *number < 1 || *number > kSquareCount) {
    throw Error("square " + quote(text) + " is not a number from 1 to 32");
  }
  return Square::from_number(static_cast<int>(*number));
}

}  // namespace kelso

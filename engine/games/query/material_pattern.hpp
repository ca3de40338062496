#pragma once

#include <optional>
#include <string_view>

#include "engine/board/position.hpp"

namespace kelso {

/// How many pieces each side has.
struct MaterialPattern {
  struct Force {
    int pieces;
    std::optional<int> kings;  ///< Any number, if not given.
  };

  Force black;
  Force white;

  bool matches(const Position& position) const;
  MaterialPattern reversed() const { return {white, black}; }
};

/// Reads Black's and then White's: `4v3` in pieces, or `2kv1k1m` in kings and men. Anything else is
/// an Error.
MaterialPattern parse_material_pattern(std::string_view text);

}  // namespace kelso

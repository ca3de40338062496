#pragma once

#include "engine/games/opening_names.hpp"
#include "protocol/json/json_value.hpp"

namespace kelso {

/// Adds `opening`, and `deck` and `ballot`, as far as they are known.
inline void add_opening_label(JsonValue& object, const OpeningLabel& label) {
  if (!label.name.empty()) object["opening"] = label.name;
  if (label.ballot == nullptr) return;
  object["deck"] = to_text(label.ballot->deck);
  object["ballot"] = label.ballot->number;
}

}  // namespace kelso

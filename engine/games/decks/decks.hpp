#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace kelso {

/// The lines of the built-in set of openings called `name`, if there is one.
std::optional<std::string> built_in_deck(std::string_view name);

}  // namespace kelso

#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "protocol/remote/engine_spec.hpp"

namespace kelso::remote {

/// An option that an engine says it has, with what it says of the values.
struct DeclaredOption {
  std::string name;
  std::optional<std::int64_t> min;
  std::optional<std::int64_t> max;
  std::vector<std::string> choices;  ///< Empty if any value will do.
};

/// `setting` in the engine's own spelling. Throws an Error if the engine has no such option, or
/// does not take the value.
OptionSetting checked_setting(const OptionSetting& setting,
                              std::span<const DeclaredOption> declared);

}  // namespace kelso::remote

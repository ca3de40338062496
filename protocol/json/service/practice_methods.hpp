#pragma once

#include <string_view>

#include "protocol/json/json_value.hpp"
#include "protocol/json/service.hpp"

// The methods of the JSON service for training: Coach in protocol/javascript/src/practice.ts.

namespace kelso::service {

using PracticeMethod = JsonValue (*)(const JsonService::Host& host, const JsonValue& request);

/// The method of that name, or null.
PracticeMethod practice_method(std::string_view name);

}  // namespace kelso::service

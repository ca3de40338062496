#pragma once

#include <string>

#include "protocol/json/json_value.hpp"

// The methods of the JSON service that need only the rules and the notation.

namespace kelso::service {

JsonValue position(const JsonValue& request);
JsonValue refusal(const JsonValue& request);
JsonValue diagram(const JsonValue& request);
JsonValue read_pdn(const JsonValue& request);

/// The field `squares` of a Position.
std::string letters_of(const Position& position);

}  // namespace kelso::service

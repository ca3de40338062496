#pragma once

#include "protocol/json/json_value.hpp"
#include "protocol/json/service.hpp"

// The methods of the JSON service that search, or look a position up.

namespace kelso::service {

JsonValue probe(const Tablebase& tablebase, const JsonValue& request);
JsonValue book_moves(const Book& book, const JsonValue& request);
JsonValue search(const JsonService::Host& host, const JsonValue& request);
JsonValue review(const JsonService::Host& host, const JsonValue& request);
JsonValue solve(const JsonService::Host& host, const JsonValue& request);
JsonValue accepts_draw(const JsonService::Host& host, const JsonValue& request);

/// A ScoredLine.
JsonValue line_as_json(const Line& line);

}  // namespace kelso::service

#pragma once

#include <optional>
#include <string_view>

#include "engine/notation/pdn/record.hpp"

namespace kelso {

/// The days from one to another, each as YYYYMMDD. A year or a month is a span of days too.
struct DateSpan {
  int first;
  int last;

  bool contains(DateSpan other) const { return first <= other.first && other.last <= last; }
  friend bool operator==(DateSpan, DateSpan) = default;
};

/// Reads `1992`, `1992.08`, `1992-08-17`, or a range such as `1950..1959`, `1950-1959`, `1980..`
/// and `..1958`. Anything else is an Error.
DateSpan parse_date_span(std::string_view text);

/// As much as the Date tag tells, or else a year in the Event tag.
std::optional<DateSpan> date_of(const pdn::Record& record);

}  // namespace kelso

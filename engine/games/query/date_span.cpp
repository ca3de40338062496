#include "engine/games/query/date_span.hpp"

#include <algorithm>

#include "engine/support/error.hpp"
#include "engine/support/text.hpp"

namespace kelso {
namespace {

constexpr DateSpan kAllDays{0, 9999'12'31};

// Takes the digits that start `text`, if there are as many as asked for.
std::optional<int> take_date_field(std::string_view& text, int fewest, int most) {
  const auto digits = std::ranges::find_if_not(text, is_digit) - text.begin();
  if (digits < fewest || digits > most) return std::nullopt;
  int value = 0;
  for (const char digit : text.substr(0, digits)) value = 10 * value + digit - '0';
  text.remove_prefix(digits);
  return value;
}

std::optional<int> take_month_or_day(std::string_view& text, int highest) {
  if (!text.starts_with('.') && !text.starts_with('-') && !text.starts_with('/')) {
    return std::nullopt;
  }
  std::string_view rest = text.substr(1);
  const std::optional<int> value = take_date_field(rest, 1, 2);
  if (!value || *value < 1 || *value > highest) return std::nullopt;
  text = rest;
  return value;
}

DateSpan days_of_year(int year) {
  return {year * 100'00 + 1'01, year * 100'00 + 12'31};
}

// Takes a year, and its month and day as far as they follow.
std::optional<DateSpan> take_date(std::string_view& text) {
  const std::optional<int> year = take_date_field(text, 4, 4);
  if (!year) return std::nullopt;
  const std::optional<int> month = take_month_or_day(text, 12);
  if (!month) return days_of_year(*year);
  const int before = *year * 100'00 + *month * 100;
  const std::optional<int> day = take_month_or_day(text, 31);
  return DateSpan{before + day.value_or(1), before + day.value_or(31)};
}

std::optional<DateSpan> year_within(std::string_view text) {
  constexpr int kFirstYear = 1500;
  constexpr int kLastYear = 2199;
  while (!text.empty()) {
    const std::optional<int> year = take_date_field(text, 4, 4);
    if (year && *year >= kFirstYear && *year <= kLastYear) return days_of_year(*year);
    while (!text.empty() && is_digit(text.front())) text.remove_prefix(1);
    while (!text.empty() && !is_digit(text.front())) text.remove_prefix(1);
  }
  return std::nullopt;
}

}  // namespace

DateSpan parse_date_span(std::string_view text) {
  std::string plain = plain_punctuation(text);
  std::erase_if(plain, is_space);
  std::string_view rest = plain;
  const std::optional<DateSpan> from = take_date(rest);
  std::optional<DateSpan> to = from;
  if (rest.starts_with("..") || rest.starts_with('-')) {
    rest.remove_prefix(rest.front() == '-' ? 1 : 2);
    to = take_date(rest);
  }
  const DateSpan span{from.value_or(kAllDays).first, to.value_or(kAllDays).last};
  if (!rest.empty() || (!from && !to) || span.first > span.last) {
    throw Error(quote(text) + " is not a date like 1992 or 1992.08.17, or a range like 1950..1959");
  }
  return span;
}

std::optional<DateSpan> date_of(const pdn::Record& record) {
  std::string_view date = trim(record.tag("Date"));
  if (const std::optional<DateSpan> span = take_date(date); span && span->first >= 1'00'00) {
    return span;
  }
  if (const std::optional<DateSpan> year = year_within(date)) return year;
  return year_within(record.tag("Event"));
}

}  // namespace kelso

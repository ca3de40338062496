#include "engine/games/query/name_pattern.hpp"

#include <utf8cpp/utf8/checked.h>

#include <algorithm>
#include <iterator>

// These tables need no locale, and WebAssembly has no ICU.
#include <boost/spirit/home/support/char_encoding/unicode/query.hpp>

#include "engine/support/text.hpp"

namespace kelso {

std::string folded(std::string_view text) {
  std::string one_case;
  if (std::ranges::all_of(text, [](char c) { return (c & 0x80) == 0; })) {
    one_case = text;
    for (char& c : one_case) c = to_lower(c);
    return one_case;
  }
  namespace unicode = boost::spirit::ucd;
  const std::string valid = valid_utf8(plain_punctuation(text));
  for (auto at = valid.begin(); at != valid.end();) {
    // By way of the capital, since a letter may have two small forms, as sigma has.
    const auto capital = unicode::to_uppercase(utf8::next(at, valid.end()));
    utf8::append(unicode::to_lowercase(capital), std::back_inserter(one_case));
  }
  return one_case;
}

NamePattern::NamePattern(std::string_view words) {
  std::string text = folded(words);
  std::ranges::replace(text, ',', ' ');
  for (const std::string_view word : split_words(text)) words_.emplace_back(word);
}

bool NamePattern::matches(std::string_view folded_name) const {
  return std::ranges::all_of(words_, [&](const std::string& word) {
    return folded_name.find(word) != std::string_view::npos;
  });
}

}  // namespace kelso

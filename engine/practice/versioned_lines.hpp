#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "engine/support/error.hpp"
#include "engine/support/text.hpp"

namespace kelso::practice {

/// Reads a text whose first line is `heading`, and passes on each line that is neither blank nor a
/// comment. Any Error gets the place.
inline void for_each_versioned_line(std::string_view text, std::string_view source,
                                    std::string_view heading,
                                    const std::function<void(std::string_view)>& read) {
  constexpr std::size_t kLongestLine = 4096;
  if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
  for (std::int64_t number = 1; number == 1 || !text.empty(); ++number) {
    const std::size_t end = text.find_first_of("\r\n");
    const std::string_view line = trim(text.substr(0, end));
    text.remove_prefix(end == std::string_view::npos ? text.size() : end);
    if (!text.empty()) text.remove_prefix(text.starts_with("\r\n") ? 2 : 1);
    try {
      if (number == 1 && line != heading)
        throw Error(ErrorKind::Damaged, "the first line should be " + quote(heading));
      if (line.size() > kLongestLine) throw Error("the line is too long");
      if (!line.empty() && line.front() != '#') read(line);
    } catch (const Error& error) {
      throw error.at(std::string(source) + ':' + std::to_string(number));
    }
  }
}

}  // namespace kelso::practice

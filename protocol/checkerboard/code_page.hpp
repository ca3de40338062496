#pragma once

#include <string>
#include <string_view>

namespace kelso::checkerboard {

/// On Windows, CheckerBoard and its engines hold text in the system's code page, where we hold it
/// in UTF-8. Elsewhere these change nothing.
std::string from_code_page(std::string_view text);
std::string to_code_page(std::string_view utf8);

}  // namespace kelso::checkerboard

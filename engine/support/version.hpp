#pragma once

#include <string_view>

namespace kelso {

/// The release number, such as "1.0.0".
std::string_view version();

}  // namespace kelso

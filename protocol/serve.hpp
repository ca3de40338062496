#pragma once

#include <istream>
#include <ostream>

namespace kelso {

/// Speaks the text protocol until `quit`, the end of input, or a reader that has gone away.
void serve(std::istream& input, std::ostream& replies);

}  // namespace kelso

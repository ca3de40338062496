#pragma once

#include <stdexcept>

namespace kelso {

/// Bad input or a failed job. The message is for the user: it names the cause and the place.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace kelso

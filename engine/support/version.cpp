#include "engine/support/version.hpp"

namespace kelso {

std::string_view version() {
  return KELSO_VERSION;
}

}  // namespace kelso

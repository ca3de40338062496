#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <string_view>

namespace kelso::fuzz {

/// Each target defines this. An exception that escapes it is a finding.
void try_input(std::string_view input);

inline void require(bool holds) {
  if (!holds) std::abort();
}

}  // namespace kelso::fuzz

// NOLINTNEXTLINE(misc-definitions-in-headers): each target is one file.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  kelso::fuzz::try_input({reinterpret_cast<const char*>(data), size});
  return 0;
}

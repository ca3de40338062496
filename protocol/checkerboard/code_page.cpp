#include "protocol/checkerboard/code_page.hpp"

#ifdef _WIN32
#include <windows.h>
#endif

namespace kelso::checkerboard {

#ifdef _WIN32

namespace {

std::string recoded(std::string_view text, UINT from, UINT to) {
  // A byte gives at most one UTF-16 unit, and a unit at most four bytes.
  const int size = static_cast<int>(text.size());
  std::wstring wide(size, 0);
  const int units = MultiByteToWideChar(from, 0, text.data(), size, wide.data(), size);
  std::string bytes(4 * units, 0);
  bytes.resize(
      WideCharToMultiByte(to, 0, wide.data(), units, bytes.data(), 4 * units, nullptr, nullptr));
  return bytes;
}

}  // namespace

std::string from_code_page(std::string_view text) {
  return recoded(text, CP_ACP, CP_UTF8);
}

std::string to_code_page(std::string_view utf8) {
  return recoded(utf8, CP_UTF8, CP_ACP);
}

#else

std::string from_code_page(std::string_view text) {
  return std::string(text);
}

std::string to_code_page(std::string_view utf8) {
  return std::string(utf8);
}

#endif

}  // namespace kelso::checkerboard

#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>

namespace kelso::match {

/// A file that grows by whole pieces. Only one process may hold it, and children do not inherit it.
/// Each failure is an Error that names the file and the cause.
class AppendFile {
 public:
  /// Creates the file if there is none, and keeps what it holds if there is.
  explicit AppendFile(std::filesystem::path path);
  AppendFile(const AppendFile&) = delete;
  AppendFile& operator=(const AppendFile&) = delete;
  ~AppendFile();

  std::int64_t size() const;

  /// Hands `bytes` to the system at once. If they do not all fit, the part that did is taken back.
  void append(std::string_view bytes);

  void cut_to(std::int64_t size);

 private:
  std::filesystem::path path_;
  int descriptor_;
};

}  // namespace kelso::match

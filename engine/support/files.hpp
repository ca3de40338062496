#pragma once

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>

namespace kelso {

/// Paths cross our interfaces as UTF-8, whatever the system's own encoding is.
std::filesystem::path path_from_text(std::string_view utf8);
std::string to_text(const std::filesystem::path& path);

/// Opens a file for binary reading, or throws an Error that names it and the cause.
std::ifstream open_for_reading(const std::filesystem::path& path);

/// The file's bytes. One of more than `max_bytes` is an Error.
std::string read_file(const std::filesystem::path& path, std::size_t max_bytes = SIZE_MAX);

/// A file that appears whole or not at all: it is written under a temporary name, which commit()
/// changes to the real one.
class AtomicFile {
 public:
  explicit AtomicFile(std::filesystem::path path);
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;
  ~AtomicFile();

  void write(std::string_view bytes);
  void commit();

  const std::filesystem::path& temporary_path() const { return temporary_; }

 private:
  void throw_if_failed() const;

  std::filesystem::path path_;
  std::filesystem::path temporary_;
  std::ofstream stream_;
};

/// Writes `bytes` through an AtomicFile.
void write_file(const std::filesystem::path& path, std::string_view bytes);

}  // namespace kelso

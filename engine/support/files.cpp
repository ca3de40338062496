#include "engine/support/files.hpp"

#ifdef _WIN32
#include <windows.h>
#endif

#include <array>
#include <cerrno>
#include <random>
#include <system_error>
#include <utility>

#include "engine/support/error.hpp"

namespace kelso {
namespace {

Error file_error(std::string_view action, const std::filesystem::path& path,
                 std::error_code cause = {errno, std::generic_category()}) {
  return Error("cannot " + std::string(action) + " '" + to_text(path) + "': " + cause.message());
}

}  // namespace

std::filesystem::path path_from_text(std::string_view utf8) {
#ifdef _WIN32
  // Many programs write to an engine in the system's code page, which is seldom valid as UTF-8.
  const int size = static_cast<int>(utf8.size());
  std::wstring wide(size, 0);
  const auto decode = [&](UINT code_page, DWORD flags) {
    return MultiByteToWideChar(code_page, flags, utf8.data(), size, wide.data(), size);
  };
  const int units = decode(CP_UTF8, MB_ERR_INVALID_CHARS);
  wide.resize(units > 0 ? units : decode(CP_ACP, 0));
  return wide;
#else
  return std::u8string(utf8.begin(), utf8.end());
#endif
}

std::string to_text(const std::filesystem::path& path) {
  const std::u8string utf8 = path.u8string();
  return {utf8.begin(), utf8.end()};
}

std::ifstream open_for_reading(const std::filesystem::path& path) {
  if (std::error_code ignored; is_directory(path, ignored)) {
    throw file_error("read", path, std::make_error_code(std::errc::is_a_directory));
  }
  std::ifstream stream(path, std::ios::binary);
  if (!stream) throw file_error("read", path);
  return stream;
}

std::string read_file(const std::filesystem::path& path, std::size_t max_bytes) {
  std::ifstream stream = open_for_reading(path);
  std::string bytes;
  std::array<char, 1 << 14> chunk;
  while (stream.read(chunk.data(), chunk.size()) || stream.gcount() > 0) {
    bytes.append(chunk.data(), stream.gcount());
    if (bytes.size() > max_bytes)
      throw file_error("read", path, std::make_error_code(std::errc::file_too_large));
  }
  if (stream.bad()) throw file_error("read", path);
  return bytes;
}

AtomicFile::AtomicFile(std::filesystem::path path) : path_(std::move(path)), temporary_(path_) {
  // The name is random so that two processes writing the same file do not meet.
  temporary_ += "." + std::to_string(std::random_device{}()) + ".tmp";
  stream_.open(temporary_, std::ios::binary);
  throw_if_failed();
}

AtomicFile::~AtomicFile() {
  stream_.close();
  std::error_code ignored;
  remove(temporary_, ignored);
}

void AtomicFile::write(std::string_view bytes) {
  stream_.write(bytes.data(), std::ssize(bytes));
  throw_if_failed();
}

void AtomicFile::commit() {
  stream_.close();
  throw_if_failed();
  std::error_code failure;
  rename(temporary_, path_, failure);
  if (failure) throw file_error("write", path_, failure);
}

void AtomicFile::throw_if_failed() const {
  if (!stream_) throw file_error("write", path_);
}

void write_file(const std::filesystem::path& path, std::string_view bytes) {
  AtomicFile file(path);
  file.write(bytes);
  file.commit();
}

}  // namespace kelso

#include "bench/match/append_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#ifdef _WIN32
#include <share.h>
#include <winerror.h>
#else
#include <sys/file.h>
#endif

#include <algorithm>
#include <cerrno>
#include <system_error>
#include <utility>

#include "engine/support/error.hpp"
#include "engine/support/files.hpp"

namespace kelso::match {
namespace {

Error append_error(const std::filesystem::path& path, int cause) {
  return Error("cannot write '" + kelso::to_text(path) + "': " +
               (cause == EWOULDBLOCK ? "another match is writing it"
                                     : std::generic_category().message(cause)));
}

#ifdef _WIN32

int open_for_appending(const std::filesystem::path& path) {
  const int descriptor =
      _wsopen(path.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_BINARY | O_NOINHERIT, SH_DENYWR,
              S_IREAD | S_IWRITE);
  if (descriptor < 0 && _doserrno == ERROR_SHARING_VIOLATION) errno = EWOULDBLOCK;
  return descriptor;
}

std::int64_t size_of_open_file(int descriptor) {
  return _filelengthi64(descriptor);
}

bool resize_open_file(int descriptor, std::int64_t size) {
  return _chsize_s(descriptor, size) == 0;
}

#else

int open_for_appending(const std::filesystem::path& path) {
  const int descriptor = open(path.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
  // A device may be shared, and a file system without locks is no reason to refuse.
  std::error_code ignored;
  if (descriptor < 0 || !is_regular_file(path, ignored) ||
      flock(descriptor, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK) {
    return descriptor;
  }
  close(descriptor);
  errno = EWOULDBLOCK;
  return -1;
}

std::int64_t size_of_open_file(int descriptor) {
  struct stat status{};
  return fstat(descriptor, &status) == 0 ? status.st_size : 0;
}

bool resize_open_file(int descriptor, std::int64_t size) {
  return ftruncate(descriptor, size) == 0;
}

#endif

}  // namespace

AppendFile::AppendFile(std::filesystem::path path)
    : path_(std::move(path)), descriptor_(open_for_appending(path_)) {
  if (descriptor_ < 0) throw append_error(path_, errno);
}

AppendFile::~AppendFile() {
  close(descriptor_);
}

std::int64_t AppendFile::size() const {
  return size_of_open_file(descriptor_);
}

void AppendFile::append(std::string_view bytes) {
  for (std::size_t done = 0; done < bytes.size();) {
    const auto wanted = static_cast<unsigned>(std::min<std::size_t>(bytes.size() - done, 1 << 30));
    const auto written = write(descriptor_, &bytes[done], wanted);
    if (written >= 0) {
      done += written;
    } else if (const int cause = errno; cause != EINTR) {
      if (done > 0) resize_open_file(descriptor_, size() - static_cast<std::int64_t>(done));
      throw append_error(path_, cause);
    }
  }
}

void AppendFile::cut_to(std::int64_t size) {
  if (!resize_open_file(descriptor_, size)) throw append_error(path_, errno);
}

}  // namespace kelso::match

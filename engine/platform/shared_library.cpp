#include "engine/platform/shared_library.hpp"

#include <array>
#include <map>
#include <mutex>
#include <system_error>

#ifndef __EMSCRIPTEN__
// Otherwise Boost.DLL needs the compiled Boost.Filesystem.
#define BOOST_DLL_USE_STD_FS
#include <boost/dll/runtime_symbol_info.hpp>
#include <boost/dll/shared_library.hpp>
#endif
#ifdef _WIN32
#include <windows.h>
#endif

#include "engine/platform/files.hpp"
#include "engine/support/error.hpp"

namespace kelso {

#ifdef __EMSCRIPTEN__

SharedLibrary::SharedLibrary(const std::filesystem::path& /*path*/) {
  throw Error(ErrorKind::File, "WebAssembly cannot load a library");
}

SharedLibrary::AnyFunction* SharedLibrary::find_any(const char* /*name*/) const {
  return reinterpret_cast<AnyFunction*>(library_);
}

std::vector<std::filesystem::path> own_folders() {
  return {};
}

#else

namespace {

#ifdef _WIN32

std::string why_not_loaded(const std::error_code& failure, bool /*is_dll*/) {
  if (failure.value() == ERROR_BAD_EXE_FORMAT) return "it is not a 64-bit DLL";
  return failure.value() == ERROR_MOD_NOT_FOUND ? "a DLL that it needs is missing"
                                                : failure.message();
}

#else

// Boost.DLL gives one code for every failure here, and leaves the cause with the system.
std::string why_not_loaded(const std::error_code& failure, bool is_dll) {
  if (is_dll) return "it is a Windows DLL, which needs kelso.exe under Wine";
  const char* const cause = dlerror();
  return "it is not a shared object that can run here: " +
         (cause != nullptr ? cause : failure.message());
}

#endif

bool starts_as_dll(const std::filesystem::path& path) {
  std::array<char, 2> magic{};
  open_for_reading(path).read(magic.data(), magic.size());
  return magic == std::array{'M', 'Z'};
}

}  // namespace

SharedLibrary::SharedLibrary(const std::filesystem::path& path) {
  // This also words the commonest faults as they are for any other file.
  const bool is_dll = starts_as_dll(path);
  // They stay within reach, so that a leak checker does not take them for lost.
  static std::mutex loading;
  static auto& libraries = *new std::map<std::filesystem::path, boost::dll::shared_library>;
  const std::scoped_lock lock(loading);
  const std::filesystem::path whole = absolute(path).make_preferred();
  boost::dll::shared_library& library = libraries[whole];
  library_ = &library;
  if (library.is_loaded()) return;
  std::error_code failure;
  // The second flag has Windows look for the DLLs that this one needs beside it.
  library.load(
      whole, failure,
      boost::dll::load_mode::rtld_now | boost::dll::load_mode::load_with_altered_search_path);
  if (failure) {
    const std::string cause = why_not_loaded(failure, is_dll);
    throw Error(ErrorKind::File, "cannot load '" + to_text(path) + "': " + cause);
  }
}

SharedLibrary::AnyFunction* SharedLibrary::find_any(const char* name) const {
  const auto& library = *static_cast<const boost::dll::shared_library*>(library_);
  return library.has(name) ? &library.get<AnyFunction>(name) : nullptr;
}

std::vector<std::filesystem::path> own_folders() {
  std::error_code unknown;
  return {boost::dll::this_line_location(unknown).parent_path(),
          boost::dll::program_location(unknown).parent_path()};
}

#endif

#ifdef _WIN32

std::string narrow_path(const std::filesystem::path& path) {
  std::string narrow(4 * path.native().size() + 1, 0);
  WideCharToMultiByte(CP_ACP, 0, path.c_str(), -1, narrow.data(), static_cast<int>(narrow.size()),
                      nullptr, nullptr);
  return narrow.substr(0, narrow.find('\0'));
}

#else

std::string narrow_path(const std::filesystem::path& path) {
  return path.native();
}

#endif

}  // namespace kelso

#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace kelso {

/// A DLL or a shared object. It is never unloaded, since it may have threads of its own.
class SharedLibrary {
 public:
  /// Throws an Error that names the file and the cause.
  explicit SharedLibrary(const std::filesystem::path& path);

  /// Null if it does not export that.
  template <class Function>
  Function* find(const char* name) const {
    return reinterpret_cast<Function*>(find_any(name));
  }

 private:
  using AnyFunction = void();

  AnyFunction* find_any(const char* name) const;

  void* library_ = nullptr;
};

/// The folder of the program or the library that has this code, and that of the program.
std::vector<std::filesystem::path> own_folders();

/// A path as C's narrow functions take it: in the system's code page on Windows.
std::string narrow_path(const std::filesystem::path& path);

}  // namespace kelso

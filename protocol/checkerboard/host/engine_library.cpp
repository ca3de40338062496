#include "protocol/checkerboard/host/engine_library.hpp"

#include <string>

#include "engine/platform/files.hpp"
#include "engine/platform/shared_library.hpp"
#include "engine/support/error.hpp"

namespace kelso::host {

Exports load_engine_library(const std::filesystem::path& path) {
  const SharedLibrary library(path);
  for (const std::string name : {"getmove", "enginecommand"}) {
    if (library.find<void()>(name.c_str()) != nullptr) continue;
    throw Error("'" + to_text(path) + "' is not a CheckerBoard engine: it does not export " + name);
  }
  return {library.find<checkerboard::GetMove>("getmove"),
          library.find<checkerboard::EngineCommand>("enginecommand")};
}

}  // namespace kelso::host

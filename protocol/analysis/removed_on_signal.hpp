#pragma once

#include <filesystem>
#include <string>

namespace kelso {

/// From now on Ctrl-C, or a request to terminate, removes the files named below and ends the
/// program at once.
void end_on_stop_signals();

/// Names a temporary file for as long as it lives, since a signal runs no destructors.
class RemovedOnSignal {
 public:
  explicit RemovedOnSignal(const std::filesystem::path& file);
  RemovedOnSignal(const RemovedOnSignal&) = delete;
  RemovedOnSignal& operator=(const RemovedOnSignal&) = delete;
  ~RemovedOnSignal();

 private:
  std::string name_;
};

}  // namespace kelso

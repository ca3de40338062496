#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "engine/support/files.hpp"
#include "protocol/analysis/removed_on_signal.hpp"

namespace kelso {

/// Where a command's output goes: a file that appears once it is whole, or standard output for `-`.
class Destination {
 public:
  explicit Destination(const std::string& name);

  /// Throws an Error if the text cannot be written, so that a long job does not go on in vain.
  void write(std::string_view text);

  /// Lets a reader of standard output see what has been written.
  void flush();

  void commit();

 private:
  std::optional<AtomicFile> file_;
  std::optional<RemovedOnSignal> cleanup_;
};

}  // namespace kelso

#include "protocol/analysis/destination.hpp"

#include <cstdio>

#include "engine/support/error.hpp"

namespace kelso {

Destination::Destination(const std::string& name) {
  if (name == "-") return;
  file_.emplace(path_from_text(name));
  cleanup_.emplace(file_->temporary_path());
}

void Destination::write(std::string_view text) {
  if (file_) return file_->write(text);
  if (std::fwrite(text.data(), 1, text.size(), stdout) < text.size()) {
    throw Error("cannot write to standard output");
  }
}

void Destination::flush() {
  if (!file_ && std::fflush(stdout) != 0) throw Error("cannot write to standard output");
}

void Destination::commit() {
  if (file_) file_->commit();
}

}  // namespace kelso

#include "protocol/cli/analyze/checkpoint.hpp"

#include <utility>

#include "engine/platform/files.hpp"

namespace kelso::cli {

Checkpoint::Checkpoint(std::string name) : name_(std::move(name)) {
  claim();
}

void Checkpoint::restore(proof::Solver& solver) const {
  const std::filesystem::path path = path_from_text(name_);
  if (!has_content(path)) return;
  const std::string bytes = read_file(path);
  try {
    solver.load(bytes);
  } catch (const Error& error) {
    throw error.at("cannot go on from '" + name_ + "'");
  }
}

void Checkpoint::keep(const proof::Solver& solver) {
  try {
    if (!next_) claim();
    next_->write(solver.save());
    next_->commit();
  } catch (const Error&) {
    next_.reset();
    throw;
  }
  claim();
}

// It may replace what is there, since restore() has refused any other file by then.
void Checkpoint::claim() {
  next_.emplace(name_, Replacing{.force = true});
}

}  // namespace kelso::cli

#pragma once

#include <optional>
#include <string>

#include "engine/proof/solver.hpp"
#include "protocol/cli/common/destination.hpp"

namespace kelso::cli {

/// The file in which a long proof keeps its work.
class Checkpoint {
 public:
  /// Claims the file, or throws an Error.
  explicit Checkpoint(std::string name);

  /// Loads the file, if it has content. Anything but a checkpoint that fits is an Error.
  void restore(proof::Solver& solver) const;

  void keep(const proof::Solver& solver);

 private:
  void claim();

  std::string name_;
  std::optional<Destination> next_;
};

}  // namespace kelso::cli

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/board/position.hpp"
#include "engine/endgame/wdl.hpp"

namespace kelso::endgame {

/// Where a Tablebase gets the values of five pieces and more. Any thread may call.
class ValueSource {
 public:
  ValueSource() = default;
  ValueSource(const ValueSource&) = delete;
  ValueSource& operator=(const ValueSource&) = delete;
  virtual ~ValueSource() = default;

  /// The most pieces that it has values for.
  virtual int max_pieces() const = 0;

  /// For a position of at most so many pieces, in which neither side has a jump.
  virtual std::optional<Wdl> calm_value(const Position& position, Fetch fetch) const = 0;

  /// See Tablebase.
  virtual std::vector<std::string> warnings() const = 0;
};

}  // namespace kelso::endgame

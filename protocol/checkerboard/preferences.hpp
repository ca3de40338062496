#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "engine/settings.hpp"

namespace kelso::checkerboard {

/// What the GUI's dialogs call the engine option `name`, or else `name`.
std::string_view control_for(std::string_view name);

/// What the user has chosen in CheckerBoard. A name is that of a control in its dialogs, such as
/// `hashsize`, or of any engine option.
class Preferences {
 public:
  /// Nothing, if there is no such setting. The GUI then greys its control out.
  std::optional<std::string> get(std::string_view name) const;

  /// Throws an Error that says what was expected.
  void set(std::string_view name, std::string_view value);

  Settings engine_settings() const;

  /// The contents of a settings file. It has only what differs from the defaults, so that a new
  /// release's defaults take effect.
  std::string to_file() const;

  using Entry = std::pair<std::string, std::string>;

  /// The names and values to set() from a settings file. Throws an Error if it is damaged.
  static std::vector<Entry> read_entries(std::string_view file);

 private:
  static constexpr int kNoPieceLimit = 24;

  Settings settings_{.own_book = true};

  // Controls that say more than the options behind them do.
  int book_level_ = 2;
  int table_pieces_ = kNoPieceLimit;
  bool tables_enabled_ = true;
};

}  // namespace kelso::checkerboard

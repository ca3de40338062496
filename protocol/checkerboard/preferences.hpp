#pragma once

#include <filesystem>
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

  /// A file with a bare name is looked for in `library_folder` first.
  Settings engine_settings(const std::filesystem::path& library_folder = {}) const;

  /// Whether a move is to be proved, and not just searched for.
  bool solves() const { return solves_; }

  using Entry = std::pair<std::string, std::string>;

  /// The names and values to set() to get these preferences. Defaults are left out, so that a new
  /// release's defaults take effect.
  std::vector<Entry> changes() const;

 private:
  static constexpr int kNoPieceLimit = 24;

  Settings settings_{.own_book = true};

  // Controls that say more than the options behind them do.
  int book_level_ = 2;
  int tablebase_pieces_ = kNoPieceLimit;
  bool tablebase_enabled_ = true;
  bool solves_ = false;
};

}  // namespace kelso::checkerboard

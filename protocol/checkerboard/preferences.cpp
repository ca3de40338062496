#include "protocol/checkerboard/preferences.hpp"

#include <algorithm>
#include <array>

#include "engine/options.hpp"
#include "engine/platform/files.hpp"
#include "engine/support/error.hpp"
#include "engine/support/text.hpp"

namespace kelso::checkerboard {
namespace {

struct Control {
  std::string_view name;
  std::string_view option;
};

constexpr auto kControls = std::to_array<Control>({
    {"hashsize", "Hash"},
    {"searchthreads", "Threads"},
    {"dbpath", "EndgamePath"},
    {"dbmbytes", "EndgameCache"},
    {"max_dbpieces", "EndgamePieces"},
    {"book", "OwnBook"},
    {"bookfile", "BookFile"},
});

const Option& option_behind(std::string_view name) {
  const auto control = std::ranges::find(kControls, name, &Control::name);
  return find_option(control == kControls.end() ? name : control->option);
}

std::string found_in(const std::filesystem::path& folder, const std::string& file) {
  const std::filesystem::path name = path_from_text(file);
  std::error_code ignored;
  const bool is_there = !name.has_parent_path() && is_regular_file(folder / name, ignored);
  return is_there ? to_text(folder / name) : file;
}

}  // namespace

std::string_view control_for(std::string_view name) {
  const auto control = std::ranges::find_if(
      kControls, [&](const Control& known) { return equal_ignoring_case(known.option, name); });
  return control == kControls.end() ? name : control->name;
}

std::optional<std::string> Preferences::get(std::string_view name) const {
  if (name == "allscores") return settings_.multi_pv > 1 ? "1" : "0";
  if (name == "enable_wld") return tablebase_enabled_ ? "1" : "0";
  if (name == "solve") return solves_ ? "1" : "0";
  if (name == "max_dbpieces") return std::to_string(tablebase_pieces_);
  try {
    const std::string value = option_behind(name).value_in(settings_);
    return name == "book" ? std::to_string(value == "true" ? book_level_ : 0) : value;
  } catch (const Error&) {
    return std::nullopt;
  }
}

void Preferences::set(std::string_view name, std::string_view value) {
  const auto up_to = [&](int most) {
    return static_cast<int>(parse_integer(value, name, 0, most));
  };
  if (name == "allscores") {
    settings_.multi_pv = up_to(1) == 1 ? kMaxMoves : 1;
  } else if (name == "enable_wld") {
    tablebase_enabled_ = up_to(1) == 1;
  } else if (name == "solve") {
    solves_ = up_to(1) == 1;
  } else if (name == "max_dbpieces") {
    tablebase_pieces_ = up_to(kNoPieceLimit);
  } else if (name == "book") {
    const int level = up_to(3);
    option_behind(name).assign(settings_, level > 0 ? "true" : "false");
    book_level_ = level > 0 ? level : book_level_;
  } else if (value.find('\n') == std::string_view::npos) {
    option_behind(name).assign(settings_, value);
  } else {
    throw Error("a value must be one line, not " + quote(value));
  }
}

Settings Preferences::engine_settings(const std::filesystem::path& library_folder) const {
  Settings settings = settings_;
  settings.endgame_pieces =
      tablebase_enabled_ ? std::min(settings.endgame_pieces, tablebase_pieces_) : 0;
  settings.book_file = found_in(library_folder, settings.book_file);
  settings.eval_file = found_in(library_folder, settings.eval_file);
  return settings;
}

std::vector<Preferences::Entry> Preferences::changes() const {
  std::vector<std::string_view> names;
  for (const Option& option : all_options()) names.push_back(option.name);
  names.insert(names.end(), {"book", "enable_wld", "max_dbpieces", "solve"});

  const Preferences defaults;
  std::vector<Entry> entries;
  for (const std::string_view name : names) {
    if (const auto value = get(name); value != defaults.get(name))
      entries.emplace_back(name, *value);
  }
  return entries;
}

}  // namespace kelso::checkerboard

#include "protocol/checkerboard/preferences.hpp"

#include <algorithm>
#include <array>

#include "engine/options.hpp"
#include "engine/support/error.hpp"
#include "engine/support/sealed_file.hpp"
#include "engine/support/text.hpp"

namespace kelso::checkerboard {
namespace {

// The contents are lines of NAME=VALUE.
constexpr SealedFormat kPreferencesFormat{.magic = "KELSOGUI", .version = 1, .name = "settings"};

struct Control {
  std::string_view name;
  std::string_view option;
};

constexpr auto kControls = std::to_array<Control>({
    {"hashsize", "Hash"},
    {"searchthreads", "Threads"},
    {"dbpath", "EndgamePath"},
    {"max_dbpieces", "EndgamePieces"},
    {"book", "OwnBook"},
    {"bookfile", "BookFile"},
});

const Option& option_behind(std::string_view name) {
  const auto* control = std::ranges::find(kControls, name, &Control::name);
  return find_option(control == kControls.end() ? name : control->option);
}

}  // namespace

std::string_view control_for(std::string_view name) {
  const auto* control = std::ranges::find_if(
      kControls, [&](const Control& known) { return equal_ignoring_case(known.option, name); });
  return control == kControls.end() ? name : control->name;
}

std::optional<std::string> Preferences::get(std::string_view name) const {
  if (name == "allscores") return settings_.multi_pv > 1 ? "1" : "0";
  if (name == "enable_wld") return tables_enabled_ ? "1" : "0";
  if (name == "max_dbpieces") return std::to_string(table_pieces_);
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
    tables_enabled_ = up_to(1) == 1;
  } else if (name == "max_dbpieces") {
    table_pieces_ = up_to(kNoPieceLimit);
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

Settings Preferences::engine_settings() const {
  Settings settings = settings_;
  settings.endgame_pieces = tables_enabled_ ? std::min(settings.endgame_pieces, table_pieces_) : 0;
  return settings;
}

std::string Preferences::to_file() const {
  std::vector<std::string_view> names;
  for (const Option& option : all_options()) names.push_back(option.name);
  names.insert(names.end(), {"book", "enable_wld", "max_dbpieces"});

  const Preferences defaults;
  std::string lines;
  for (const std::string_view name : names) {
    const auto value = get(name);
    if (value != defaults.get(name)) lines.append(name).append("=").append(*value).append("\n");
  }
  return kPreferencesFormat.seal(lines);
}

std::vector<Preferences::Entry> Preferences::read_entries(std::string_view file) {
  std::vector<Entry> entries;
  for (const std::string_view line : split(kPreferencesFormat.unseal(file), '\n')) {
    if (const std::size_t equals = line.find('='); equals != std::string_view::npos) {
      entries.emplace_back(line.substr(0, equals), line.substr(equals + 1));
    }
  }
  return entries;
}

}  // namespace kelso::checkerboard

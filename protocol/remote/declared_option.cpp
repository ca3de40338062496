#include "protocol/remote/declared_option.hpp"

#include <algorithm>
#include <functional>

#include "engine/support/error.hpp"
#include "engine/support/text.hpp"

namespace kelso::remote {
namespace {

// Hub's `max-capture` is UCI's `MaxCapture`.
std::string without_separators(std::string_view name) {
  std::string letters(name);
  std::erase_if(letters, [](char c) { return c == ' ' || c == '-'; });
  return letters;
}

// The item called `wanted` in any letter case. If there is none, the Error lists those there are.
template <class List, class Name>
const auto& item_called(std::string_view wanted, const List& items, Name name,
                        const std::string& complaint) {
  std::string names;
  for (const auto& item : items) {
    if (equal_ignoring_case(without_separators(std::invoke(name, item)),
                            without_separators(wanted))) {
      return item;
    }
    names += (names.empty() ? "" : ", ") + std::invoke(name, item);
  }
  throw Error(complaint + " " + quote(wanted) + "; it has " + (names.empty() ? "none" : names));
}

}  // namespace

OptionSetting checked_setting(const OptionSetting& setting,
                              std::span<const DeclaredOption> declared) {
  const DeclaredOption option =
      item_called(setting.name, declared, &DeclaredOption::name, "it has no option");
  const std::string what = "option " + quote(option.name);
  if (option.min && option.max) parse_integer(setting.value, what, *option.min, *option.max);
  if (option.choices.empty()) return {option.name, setting.value};
  return {option.name,
          item_called(setting.value, option.choices, std::identity{}, what + " has no value")};
}

}  // namespace kelso::remote

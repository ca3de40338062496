#include "protocol/remote/declared_option.hpp"

#include <algorithm>
#include <functional>

#include "engine/support/error.hpp"
#include "engine/support/text.hpp"

namespace kelso::remote {
namespace {

// The item called `wanted` in any letter case. If there is none, the Error lists those there are.
template <class List, class Name>
const auto& item_called(std::string_view wanted, const List& items, Name name,
                        const std::string& complaint) {
  std::string names;
  for (const auto& item : items) {
    if (equal_ignoring_case(std::invoke(name, item), wanted)) return item;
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

#pragma once

// What the parts of the module `kelso._core` share.

#include <nanobind/nanobind.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/variant.h>
#include <nanobind/stl/vector.h>

#include <cstdint>
#include <optional>
#include <string_view>
#include <variant>

#include "engine/engine.hpp"
#include "engine/notation/pdn/record.hpp"

namespace kelso::python {

namespace nb = nanobind;
using nb::literals::operator""_a;

template <class Item>
using List = nb::typed<nb::list, Item>;
using Options = nb::typed<nb::mapping, nb::str, nb::any>;
using MoveOrText = std::variant<Move, std::string_view>;

void bind_errors(nb::module_& module);
void bind_board(nb::module_& module);
void bind_results(nb::module_& module);
void bind_engine(nb::module_& module);
void bind_pdn(nb::module_& module);
void bind_tablebase_and_book(nb::module_& module);
void bind_games(nb::module_& module);
void bind_practice(nb::module_& module);
void bind_match(nb::module_& module);
void bind_learning(nb::module_& module);

// nanobind's own `str` and `tuple` take an attribute or an item for their type without checking.

/// What str() gives, with any lone surrogate escaped.
inline std::string text_of(nb::handle object) {
  const auto bytes =
      nb::cast<nb::bytes>(nb::str(object).attr("encode")("utf-8", "backslashreplace"));
  return {bytes.c_str(), bytes.size()};
}

/// A copy of the items, which no callback can change during a loop.
inline nb::tuple items_in(nb::handle iterable) {
  return nb::tuple(iterable);
}

/// Raises a RuntimeWarning for each line.
void warn_of(const std::vector<std::string>& lines);

/// Throws an Error that names `what`, unless `value` is within the range.
std::int64_t within(std::int64_t value, std::string_view what, std::int64_t min, std::int64_t max);

/// Throws an Error that says why, unless the move is legal.
Move legal_move(const Game& game, const MoveOrText& move);

/// To and from a `kelso.Game`. An illegal move is an Error.
nb::object to_python(const pdn::Record& record);
pdn::Record to_record(nb::handle game);

/// An option's value as the text protocol spells it.
std::string option_text(nb::handle value);

Settings settings_from(const std::optional<Options>& options, Settings settings = {});
SearchLimits limits_from(std::optional<std::int64_t> depth, std::optional<std::int64_t> nodes,
                         std::optional<std::int64_t> movetime);

/// The settings of a `kelso.Engine`, or nothing for another object.
std::optional<Settings> settings_of_engine(nb::handle object);

}  // namespace kelso::python

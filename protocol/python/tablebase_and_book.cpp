#include <fmt/format.h>

#include "engine/book/book.hpp"
#include "engine/endgame/tablebase.hpp"
#include "engine/notation/move_text.hpp"
#include "protocol/python/bindings.hpp"

namespace kelso::python {
namespace {

using OptionalPath = std::optional<std::filesystem::path>;

// Gives the empty answer under the house rule, for which the values do not hold.
template <class Ask>
auto consult(const Tablebase& tablebase, const Game& game, Ask ask) {
  decltype(ask()) answer;
  if (game.capture_rule() != CaptureRule::Free) return answer;
  do {
    answer = ask();
  } while (tablebase.drop_changed_files());
  warn_of(tablebase.warnings());
  return answer;
}

std::optional<std::string_view> value_of(const Tablebase& tablebase, const Game& game) {
  const auto value = consult(tablebase, game, [&] { return tablebase.value(game.position()); });
  return value ? std::optional(to_text(*value)) : std::nullopt;
}

std::optional<int> distance_of(const Tablebase& tablebase, const Game& game) {
  const auto outcome = consult(tablebase, game, [&] { return tablebase.outcome(game.position()); });
  return outcome ? std::optional(outcome->plies) : std::nullopt;
}

void bind_tablebase(nb::module_& module) {
  nb::class_<RankedMove>(module, "TablebaseMove",
                         "A move with its value for the side that plays it.")
      .def_prop_ro("move", [](const RankedMove& ranked) { return ranked.move; })
      .def_prop_ro("value", [](const RankedMove& ranked) { return to_text(ranked.outcome.value); })
      .def_prop_ro("distance", [](const RankedMove& ranked) { return ranked.outcome.plies; })
      .def("__repr__", [](const RankedMove& ranked) {
        return fmt::format("<{} {}>", to_text(ranked.move), to_text(ranked.outcome.value));
      });

  nb::class_<Tablebase>(module, "Tablebase", "Exact values of endings. Four pieces are built in.")
      .def(
          "__init__",
          [](Tablebase* place, const OptionalPath& folder) {
            new (place) Tablebase(folder.value_or(""));
          },
          "folder"_a = nb::none(), "Adds the files in `folder`, or those of `kelso db build`.")
      .def_prop_ro("max_pieces", &Tablebase::max_pieces)
      .def("probe", value_of, "board"_a,
           "`win`, `draw` or `loss` for the side to move, or None if the position is not covered.\n"
           "It does not look at the board's history; moves() does.")
      .def(
          "spoiled",
          [](const Tablebase& tablebase, const Game& game) {
            const auto value =
                consult(tablebase, game, [&] { return tablebase.spoiled_value(game.position()); });
            return value ? std::optional(to_text(*value)) : std::nullopt;
          },
          "board"_a,
          "`win` or `loss` if only the 80-ply rule makes the position a draw, else None.")
      .def(
          "distance_to_end",
          [](const Tablebase& tablebase, const Game& game) {
            return consult(tablebase, game,
                           [&] { return tablebase.distance_to_end(game.position()); });
          },
          "board"_a, "The plies to the end of a win or a loss with no draw rule, or None.")
      .def("distance", distance_of, "board"_a,
           "The plies to the next capture or man's move with best play (DTZ), or None.")
      .def(
          "moves",
          [](const Tablebase& tablebase, const Game& game) {
            return consult(tablebase, game, [&] { return tablebase.rank_moves(game); });
          },
          "board"_a, "Every legal move under both draw rules, the best first, or None.")
      .def(
          "best_line",
          [](const Tablebase& tablebase, const Game& game, int plies) {
            within(plies, "plies", 0, kMaxGamePlies);
            return consult(tablebase, game, [&] { return tablebase.best_line(game, plies); });
          },
          "board"_a, "plies"_a = 1000, "Best play until the game ends, for at most `plies`.");
}

void bind_book(nb::module_& module) {
  nb::class_<BookMove>(module, "BookMove", "A move of the opening book.")
      .def_prop_ro("move", [](const BookMove& listed) { return listed.move; })
      .def_prop_ro(
          "score", [](const BookMove& listed) { return listed.value.value(); },
          "An estimate for the side that plays it, in hundredths of a man.")
      .def_ro("is_good", &BookMove::is_good, "Whether it is the best move, or as good.")
      .def_prop_ro("pv", [](const BookMove& listed) { return listed.line; })
      .def("__repr__", [](const BookMove& listed) {
        return fmt::format("<{} {:+}>", to_text(listed.move), listed.value.value());
      });

  nb::class_<Book>(module, "Book", "An opening book. len() gives its number of positions.")
      .def(
          "__init__",
          [](Book* place, const OptionalPath& file) { new (place) Book(file.value_or("")); },
          "file"_a = nb::none(), "Reads a book file, or else takes the built-in book.")
      .def("__len__", &Book::size)
      .def(
          "moves",
          [](const Book& book, const Game& game) {
            return game.capture_rule() == CaptureRule::Free ? book.moves(game.position())
                                                            : std::vector<BookMove>();
          },
          "board"_a, "The book's moves, the best first. There are none out of book.");
}

}  // namespace

void bind_tablebase_and_book(nb::module_& module) {
  bind_tablebase(module);
  bind_book(module);
}

}  // namespace kelso::python

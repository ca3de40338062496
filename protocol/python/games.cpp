// Searching games, and the openings. kelso/games.py gives the search its friendly form.

#include "engine/games/game_files.hpp"
#include "engine/games/opening_names.hpp"
#include "engine/games/query/game_search.hpp"
#include "engine/platform/files.hpp"
#include "protocol/python/unlocked.hpp"

namespace kelso::python {
namespace {

using Text = const std::string&;

struct GamesFound {
  ResultCounts total;
  std::vector<MoveCounts> moves;
  std::vector<pdn::Record> records;
  std::vector<std::string> errors;
};

GameQuery query_from(const std::optional<Game>& board, Text ballot, Text material, bool reversed,
                     Text player, Text opponent, Text black, Text white, Text event, Text date,
                     Text result) {
  GameQuery query{.with_reversed = reversed,
                  .player = NamePattern(player),
                  .opponent = NamePattern(opponent),
                  .black = NamePattern(black),
                  .white = NamePattern(white),
                  .event = NamePattern(event)};
  if (board) query.position = board->position();
  if (!ballot.empty()) query.ballot = read_opening(ballot).position();
  if (!material.empty()) query.material = parse_material_pattern(material);
  if (!date.empty()) query.date = parse_date_span(date);
  if (!result.empty()) query.set_result(result);
  return query;
}

GamesFound search_files(const std::vector<std::filesystem::path>& paths, const GameQuery& query,
                        Duplicates duplicates, std::int64_t limit) {
  std::vector<std::string> names;
  names.reserve(paths.size());
  for (const std::filesystem::path& path : paths) names.push_back(to_text(absolute(path)));
  GameSearch search(query, duplicates);
  GamesFound found;
  UnlockedJob job;
  job.run([&] {
    GameFiles files(names);
    while (std::optional<pdn::Entry> entry = files.next()) {
      if (job.is_interrupted()) return;
      if (entry->error) found.errors.push_back(entry->describe(files.file(), *entry->error));
      if (search.consider(*entry, files.file()) && std::ssize(found.records) < limit)
        found.records.push_back(std::move(entry->record));
    }
  });
  found.total = search.tally().total();
  found.moves = search.tally().moves();
  return found;
}

void bind_game_search(nb::module_& module) {
  nb::enum_<Duplicates>(module, "Duplicates")
      .value("KEEP", Duplicates::Keep)
      .value("SKIP", Duplicates::Skip)
      .value("ONLY", Duplicates::Only);
  nb::class_<GameQuery>(module, "GameQuery")
      .def(nb::new_(&query_from), "board"_a.none(), "ballot"_a, "material"_a, "reversed"_a,
           "player"_a, "opponent"_a, "black"_a, "white"_a, "event"_a, "date"_a, "result"_a);
  nb::class_<ResultCounts>(module, "ResultCounts", "How some games ended. Some may have no result.")
      .def_ro("games", &ResultCounts::games)
      .def_ro("black_wins", &ResultCounts::black_wins)
      .def_ro("white_wins", &ResultCounts::white_wins)
      .def_ro("draws", &ResultCounts::draws);
  nb::class_<MoveCounts, ResultCounts>(module, "MoveCounts",
                                       "The games in which a move was played.")
      .def_prop_ro("move", [](const MoveCounts& counts) { return counts.move; });
  nb::class_<GamesFound>(module, "GamesFound", "What search_games() has found.")
      .def_ro("total", &GamesFound::total)
      .def_ro("moves", &GamesFound::moves, "Those played from the position, the most played first.")
      .def_ro("errors", &GamesFound::errors, "A line for each bad record, which was skipped.")
      .def(
          "games",
          [](const GamesFound& found) {
            nb::list games;
            for (const pdn::Record& record : found.records) games.append(to_python(record));
            return games;
          },
          nb::sig("def games(self) -> list[kelso.pdn.Game]"),
          "The first of them, up to the limit.");
  module.def("search_files", search_files);
}

void bind_openings(nb::module_& module) {
  module.def(
      "opening", [](std::string_view text) { return read_opening(text); }, "text"_a,
      "The board after an opening given by its name or number: `Glasgow`, `126`, `11man 7`.");
  module.def(
      "opening_name", [](const Game& game) { return to_text(label_of(game.positions())); },
      "board"_a, "Such as `Glasgow, ballot 126`, or empty if neither is known.");
  module.def(
      "ballots",
      [](std::string_view deck) {
        std::vector<Game> boards;
        for (Opening& opening : labelled_openings(deck)) boards.push_back(std::move(opening.game));
        if (boards.empty()) throw Error("the deck must be 3move, 2move, 11man or named");
        return boards;
      },
      "deck"_a = "3move",
      "The openings in play of `3move`, `2move` or `11man`, or the `named` ones.");
}

}  // namespace

void bind_games(nb::module_& module) {
  bind_game_search(module);
  bind_openings(module);
}

}  // namespace kelso::python

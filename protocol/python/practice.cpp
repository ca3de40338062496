// Puzzles, drills and a learner's own mistakes.

#include <fmt/format.h>

#include "engine/notation/fen.hpp"
#include "engine/practice/coach.hpp"
#include "engine/practice/drills.hpp"
#include "engine/practice/finder.hpp"
#include "engine/practice/mistakes.hpp"
#include "engine/practice/puzzle_file.hpp"
#include "protocol/python/guarded_engine.hpp"

namespace kelso::python {
namespace {

using practice::Attempt;
using practice::Exercise;
using practice::Feedback;
using practice::Hint;

template <class Work>
auto with_engine(GuardedEngine& guarded, Work work) {
  UnlockedJob job;
  std::optional<std::invoke_result_t<Work, Engine&, const SearchControl&>> result;
  guarded.run(job, [&](Engine& engine) { result = work(engine, job.control()); });
  return *std::move(result);
}

// It works on a copy, so that an attempt that is interrupted stays as it was.
template <class Work>
auto with_attempt(Attempt& attempt, GuardedEngine& guarded, Work work) {
  Attempt copy = attempt;
  auto result = with_engine(guarded, [&](Engine& engine, const SearchControl& control) {
    return work(copy, engine, control);
  });
  attempt = std::move(copy);
  return result;
}

std::vector<Exercise> find_puzzles(GuardedEngine& guarded, const nb::iterable& games,
                                   std::int64_t nodes) {
  std::vector<pdn::Record> records;
  for (const nb::handle game : games) records.push_back(to_record(game));
  Settings settings = guarded.settings();
  settings.hash_megabytes = practice::kFinderHashMegabytes;
  practice::PuzzleFinder finder(
      settings, {.nodes = static_cast<std::uint64_t>(within(nodes, "nodes", 10'000, INT64_MAX))});
  return with_engine(guarded, [&](Engine& /*engine*/, const SearchControl& control) {
    finder.add(records, [&] {
      control.poll();
      return control.is_stopped();
    });
    return finder.puzzles();
  });
}

std::vector<Exercise> find_mistakes(GuardedEngine& guarded, nb::handle game, std::int64_t nodes) {
  const pdn::Record record = to_record(game);
  const analysis::ReviewSettings settings{.limits = limits_from({}, nodes, {})};
  return with_engine(guarded, [&](Engine& engine, const SearchControl& control) {
    return practice::mistakes_in(record, review_record(engine, record, settings, control));
  });
}

void bind_exercises(nb::module_& module) {
  nb::class_<Exercise>(module, "Exercise", "A puzzle, a standard ending, or a mistake to retry.")
      .def("board", &Exercise::game, "The position, in which the learner has the move.")
      .def_prop_ro("kind", [](const Exercise& it) { return to_text(it.kind); })
      .def_prop_ro("goal", [](const Exercise& it) { return to_text(it.goal); })
      .def_prop_ro("task", [](const Exercise& it) { return task_text(it); })
      .def_prop_ro("solution", [](const Exercise& it) { return it.solution; })
      .def_prop_ro("themes",
                   [](const Exercise& it) {
                     std::vector<std::string_view> names;
                     names.reserve(it.themes.size());
                     for (const practice::Theme theme : it.themes) names.push_back(to_text(theme));
                     return names;
                   })
      .def_ro("difficulty", &Exercise::difficulty, "Of a puzzle: from 1 to 10.")
      .def_ro("name", &Exercise::name)
      .def_ro("advice", &Exercise::advice)
      .def("__repr__", [](const Exercise& it) {
        return fmt::format("<{} {}>", to_text(it.kind), to_fen(it.start));
      });
  module.def(
      "puzzles",
      [](const std::optional<std::filesystem::path>& file) {
        return file ? practice::read_puzzle_file(*file) : practice::built_in_puzzles();
      },
      "file"_a = nb::none(),
      "Those that come with Kelso, or that `kelso puzzles` wrote to a file.");
  module.def("drills", practice::standard_drills, "The standard endings, the easiest first.");
  module.def("find_puzzles", find_puzzles, "engine"_a, "games"_a, nb::kw_only(),
             "nodes"_a = practice::kDefaultCheckNodes,
             "The positions in which just one move wins or draws, the easiest first.");
  module.def("find_mistakes", find_mistakes, "engine"_a, "game"_a, nb::kw_only(),
             "nodes"_a = practice::kMistakeNodes, "An exercise for each mistake of a game.");
}

void bind_attempts(nb::module_& module) {
  nb::class_<Hint>(module, "Hint", "A good move, and why.")
      .def_prop_ro("move", [](const Hint& hint) { return hint.move; })
      .def_ro("reason", &Hint::reason);
  module.def(
      "hint",
      [](GuardedEngine& guarded, Game game) {  // NOLINT(performance-*)
        return with_engine(guarded, [&](Engine& engine, const SearchControl& control) {
          return practice::hint_for(engine, game, {.nodes = practice::kCoachNodes},
                                    practice::kColoursOfFen, control);
        });
      },
      "engine"_a, "board"_a, "The best move, and why.");
  nb::class_<Feedback>(module, "Feedback", "The verdict on a move of an Attempt.")
      .def_prop_ro(
          "mark", [](const Feedback& it) { return to_text(it.mark); },
          "`right`, `solved`, `failed`, or `wrong` for a move that is not played.")
      .def_prop_ro("reply", [](const Feedback& it) { return it.reply; })
      .def_prop_ro("refutation", [](const Feedback& it) { return it.refutation; })
      .def_ro("text", &Feedback::text);
  nb::class_<Attempt>(module, "Attempt", "One go at an exercise.")
      .def(nb::init<Exercise>(), "exercise"_a)
      .def("board", [](const Attempt& attempt) { return attempt.game(); })
      .def_prop_ro("is_over", &Attempt::is_over)
      .def_prop_ro("is_clean", &Attempt::is_clean, "Whether there was no wrong move and no hint.")
      .def(
          "play",
          [](Attempt& attempt, GuardedEngine& guarded, const MoveOrText& given) {
            const Move move = legal_move(attempt.game(), given);
            return with_attempt(attempt, guarded,
                                [&](Attempt& it, Engine& engine, const SearchControl& control) {
                                  return it.play(engine, move, control);
                                });
          },
          "engine"_a, "move"_a, "Judges a move, and answers it with the best defence.")
      .def(
          "hint",
          [](Attempt& attempt, GuardedEngine& guarded) {
            return with_attempt(attempt, guarded,
                                [](Attempt& it, Engine& engine, const SearchControl& control) {
                                  return it.hint(engine, control);
                                });
          },
          "engine"_a);
}

}  // namespace

void bind_practice(nb::module_& module) {
  bind_exercises(module);
  bind_attempts(module);
}

}  // namespace kelso::python

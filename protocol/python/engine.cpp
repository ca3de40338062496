#include <limits>

#include "bench/perft/perft.hpp"
#include "engine/options.hpp"
#include "engine/platform/files.hpp"
#include "engine/proof/solution.hpp"
#include "engine/support/error.hpp"
#include "protocol/python/guarded_engine.hpp"
#include "protocol/python/reviewed_game.hpp"

namespace kelso::python {
namespace {

using Limit = std::optional<std::int64_t>;
using OptionValue = std::variant<bool, int, std::string>;

template <class Argument>
using Callback = std::optional<nb::typed<nb::callable, nb::any(Argument)>>;

nb::typed<nb::dict, nb::str, OptionValue> options_of(const GuardedEngine& engine) {
  nb::dict values;
  for (const Option& option : all_options()) {
    const std::string text = option.value_in(engine.settings());
    const nb::object name = nb::cast(option.name);
    if (std::holds_alternative<Option::Number>(option.kind)) values[name] = std::stoi(text);
    if (std::holds_alternative<Option::Switch>(option.kind)) values[name] = text == "true";
    if (std::holds_alternative<Option::Text>(option.kind)) values[name] = text;
  }
  return values;
}

void make_engine(GuardedEngine* place, const std::optional<Options>& options,
                 std::optional<int> level) {
  Settings settings = settings_from(options);
  if (level) settings.skill_level = static_cast<int>(within(*level, "level", 0, kFullSkill));
  new (place) GuardedEngine(settings);
}

// The board is taken by value, since another thread may change the caller's.
SearchResult search_board(GuardedEngine& guarded, Game game,  // NOLINT(performance-*)
                          Limit depth, Limit nodes, Limit movetime, bool analysis,
                          const Callback<SearchResult>& on_progress) {
  SearchLimits limits = limits_from(depth, nodes, movetime);
  limits.analysis = analysis;
  limits.score_forced_move = true;
  UnlockedJob job;
  ProgressCallback report;
  if (on_progress) {
    report = [&](const SearchResult& so_far) {
      job.call_python([&] { (*on_progress)(SearchResult(so_far)); });
    };
  }
  SearchResult found;
  guarded.run(job,
              [&](Engine& engine) { found = engine.search(game, limits, job.control(), report); });
  return found;
}

ReviewedGame review_game(GuardedEngine& guarded, nb::handle game, Limit depth, Limit nodes,
                         Limit movetime, const Callback<double>& on_progress) {
  ReviewedGame reviewed{to_record(game)};
  if (reviewed.record.main.plies.empty()) throw Error("the game has no move to review");
  const analysis::ReviewSettings settings{.limits = limits_from(depth, nodes, movetime)};
  UnlockedJob job;
  analysis::ShareCallback report;
  if (on_progress) report = [&](double share) { job.call_python([&] { (*on_progress)(share); }); };
  guarded.run(job, [&](Engine& engine) {
    reviewed.review = review_record(engine, reviewed.record, settings, job.control(), report);
  });
  return reviewed;
}

proof::Solution solve_board(GuardedEngine& guarded, Game game,  // NOLINT(performance-*)
                            Limit nodes, Limit movetime, bool wants_proof,
                            const Callback<proof::Finding>& on_progress) {
  const SearchLimits limits = limits_from({}, nodes, movetime);
  UnlockedJob job;
  proof::SolutionOptions options{.wants_proof = wants_proof};
  if (on_progress) {
    options.on_progress = [&](const proof::Finding& so_far) {
      job.call_python([&] { (*on_progress)(proof::Finding(so_far)); });
    };
  }
  proof::Solution solution;
  guarded.run(job, [&](Engine& engine) {
    solution = find_solution(engine, game, limits, options, job.control());
  });
  return solution;
}

std::uint64_t count_leaves(const Game& game, int depth) {
  if (within(depth, "depth", 0, kMaxPerftDepth) == 0) return 1;
  UnlockedJob job;
  const Position position = game.position();
  const PerftSettings settings{
      .depth = depth, .rule = game.capture_rule(), .control = &job.control()};
  std::uint64_t leaves = 0;
  job.run([&] {
    leaves = perft(position, settings, [&](double /*share*/) { job.is_interrupted(); }).total.nodes;
  });
  return leaves;
}

}  // namespace

std::string option_text(nb::handle value) {
  if (value.is_none()) return "";
  if (nb::isinstance<nb::bool_>(value)) return value.is(Py_True) ? "true" : "false";
  if (std::filesystem::path path; nb::try_cast(value, path)) return to_text(path);
  return text_of(value);
}

Settings settings_from(const std::optional<Options>& options, Settings settings) {
  if (!options) return settings;
  for (const nb::handle item : options->items()) {
    find_option(text_of(item[0])).assign(settings, option_text(item[1]));
  }
  return settings;
}

SearchLimits limits_from(Limit depth, Limit nodes, Limit movetime) {
  SearchLimits limits;
  if (depth) limits.depth = Depth(static_cast<int>(within(*depth, "depth", 1, kMaxDepth.value())));
  if (nodes) limits.nodes = within(*nodes, "nodes", 1, std::numeric_limits<std::int64_t>::max());
  if (movetime) {
    limits.move_time =
        Milliseconds(within(*movetime, "movetime", 1, std::numeric_limits<int>::max()));
  }
  return limits;
}

std::optional<Settings> settings_of_engine(nb::handle object) {
  const GuardedEngine* engine = nullptr;
  if (object.is_none() || !nb::try_cast(object, engine)) return std::nullopt;
  return engine->settings();
}

void bind_engine(nb::module_& module) {
  nb::class_<GuardedEngine>(module, "Engine",
                            "Searches positions, one at a time. Engines are independent.")
      .def("__init__", make_engine, "options"_a = nb::none(), nb::kw_only(), "level"_a = nb::none(),
           "`options` are those of the text protocol. `level` is from 0 to 10, full strength.")
      .def_prop_ro("options", options_of, "A copy of the options. Change one with set_option().")
      .def(
          "set_option",
          [](GuardedEngine& engine, std::string_view name, nb::handle value) {
            const std::string text = option_text(value);
            engine.idle().set_option(name, text);
          },
          "name"_a, "value"_a = nb::none(), "Sets an option, or raises and changes nothing.")
      .def(
          "new_game", [](GuardedEngine& engine) { engine.idle().new_game(); },
          "Forgets what earlier searches learned.")
      .def(
          "search", search_board, "board"_a, nb::kw_only(), "depth"_a = nb::none(),
          "nodes"_a = nb::none(), "movetime"_a = nb::none(), "analysis"_a = false,
          "on_progress"_a = nb::none(),
          "Searches until the first limit is reached, or else until stop(). `movetime` is in\n"
          "milliseconds. `analysis` ignores the level and the book. `on_progress` is called after\n"
          "each iteration. Other threads run meanwhile, and Ctrl-C ends the search.")
      .def("review", review_game, "game"_a, nb::kw_only(), "depth"_a = nb::none(),
           "nodes"_a = nb::none(), "movetime"_a = nb::none(), "on_progress"_a = nb::none(),
           nb::sig("def review(self, game: kelso.pdn.Game, *, depth: int | None = None, "
                   "nodes: int | None = None, movetime: int | None = None, on_progress: "
                   "collections.abc.Callable[[float], object] | None = None) -> Review"),
           "Judges each move, with the limit for each position. `on_progress` gets the share done.")
      .def("solve", solve_board, "board"_a, nb::kw_only(), "nodes"_a = nb::none(),
           "movetime"_a = nb::none(), "proof"_a = false, "on_progress"_a = nb::none(),
           "Proves a win, loss or draw. With no limit it goes on until it is done or stopped.\n"
           "`proof` asks for Solution.proof. `on_progress` is called about once a second.")
      .def("stop", &GuardedEngine::stop,
           "Makes the search under way return. Call it from another thread or from `on_progress`.")
      .def(
          "evaluate",
          [](GuardedEngine& engine, const Game& game) {
            return engine.idle().evaluate(game.position()).value();
          },
          "board"_a, "The network's score for the side to move. It does not see pending jumps.");

  module.def("perft", count_leaves, "board"_a, "depth"_a,
             "Counts the move sequences of `depth` plies.");
}

}  // namespace kelso::python

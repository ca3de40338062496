// What searches, reviews and the solver give. None of it can be changed from Python.

#include <fmt/format.h>

#include "engine/analysis/solution_words.hpp"
#include "engine/analysis/wording.hpp"
#include "engine/notation/move_text.hpp"
#include "engine/proof/proof_file.hpp"
#include "protocol/python/bindings.hpp"
#include "protocol/python/reviewed_game.hpp"

namespace kelso::python {
namespace {

constexpr const char* kScoreHelp = "For the side to move, in hundredths of a man.";
constexpr const char* kMateHelp = "The moves to the end, negative for a loss, if they are known.";
constexpr const char* kCertainHelp = "Whether the score is a proved win, loss or draw.";

// A line, and a result by way of its best line, have the same properties.
template <class Holder>
void add_line_properties(nb::class_<Holder>& type, Line (*line_of)(const Holder&)) {
  type.def_prop_ro(
          "move",
          [=](const Holder& holder) -> std::optional<Move> {
            const Line line = line_of(holder);
            return line.moves.empty() ? std::nullopt : std::optional(line.moves.front());
          },
          "The first move, or None if there is no legal move.")
      .def_prop_ro(
          "pv", [=](const Holder& holder) { return line_of(holder).moves; },
          "The move, and the play that is expected to follow it.")
      .def_prop_ro(
          "score", [=](const Holder& holder) { return line_of(holder).score.value(); }, kScoreHelp)
      .def_prop_ro(
          "mate", [=](const Holder& holder) { return moves_to_end(line_of(holder).score); },
          kMateHelp)
      .def_prop_ro(
          "certain", [=](const Holder& holder) { return line_of(holder).certain; }, kCertainHelp)
      .def("__repr__", [=](const Holder& holder) {
        const Line line = line_of(holder);
        return fmt::format("<score {:+}: {}>", line.score.value(), to_text(line.moves));
      });
}

void bind_search_result(nb::module_& module) {
  nb::class_<Line> line(module, "ScoredLine", "A move with its score and its continuation.");
  add_line_properties<Line>(line, [](const Line& itself) { return itself; });

  nb::class_<SearchResult> result(module, "SearchResult", "What a search has found.");
  add_line_properties<SearchResult>(result,
                                    [](const SearchResult& found) { return found.best_line(); });
  result
      .def_prop_ro(
          "lines", [](const SearchResult& found) { return found.lines; },
          "As many lines as the option MultiPV asks for, the best first.")
      .def_prop_ro("depth", [](const SearchResult& found) { return found.depth.value(); })
      .def_ro("nodes", &SearchResult::nodes)
      .def_prop_ro(
          "time",
          [](const SearchResult& found) { return static_cast<double>(found.time.count()) / 1e6; },
          "In seconds.")
      .def_ro("from_book", &SearchResult::from_book);
}

void bind_review(nb::module_& module) {
  using Here = analysis::PositionReview;
  nb::class_<Here>(module, "MoveReview", "The verdict on one move of a game.")
      .def_ro("ply", &Here::ply, "How many moves came before it.")
      .def_prop_ro("move", [](const Here& here) { return here.played->move(); })
      .def_prop_ro(
          "verdict", [](const Here& here) { return to_text(here.played->verdict); },
          "`good`, `dubious` or `blunder`.")
      .def_prop_ro(
          "loss", [](const Here& here) { return here.played->cost.value(); },
          "How far it falls short of the best, in hundredths of a man.")
      .def_prop_ro(
          "proved", [](const Here& here) { return here.played->proved; },
          "Whether the verdict rests on certain results, and not on estimates.")
      .def_prop_ro("played", [](const Here& here) { return here.played->line; })
      .def_prop_ro("best", &Here::best);

  nb::class_<ReviewedGame>(module, "Review", "The verdicts on the moves of a game.")
      .def_prop_ro("moves", [](const ReviewedGame& game) { return game.review.positions; })
      .def_prop_ro(
          "losing_ply", [](const ReviewedGame& game) { return game.review.losing_ply; },
          "The `ply` of the move that lost the game, if it was lost.")
      .def_prop_ro(
          "stopped", [](const ReviewedGame& game) { return game.review.stopped; },
          "Whether Engine.stop() cut it short. It then lacks the first moves.")
      .def_prop_ro(
          "conclusion",
          [](const ReviewedGame& game) { return conclusion_of(game.review, game.record); },
          "A sentence on how the game was lost. It may be empty.")
      .def(
          "annotated",
          [](const ReviewedGame& game) { return to_python(annotated(game.record, game.review)); },
          nb::sig("def annotated(self) -> kelso.pdn.Game"),
          "A copy of the game with Kelso's marks and notes.");
}

// A solution has the properties of its finding.
template <class Holder>
void add_finding_properties(nb::class_<Holder>& type, proof::Finding (*finding_of)(const Holder&)) {
  type.def_prop_ro(
          "value",
          [=](const Holder& holder) -> std::optional<std::string_view> {
            const std::optional<Wdl> value = finding_of(holder).value();
            return value ? std::optional(to_text(*value)) : std::nullopt;
          },
          "`win`, `draw` or `loss` for the side to move, or None if it is not solved.")
      .def_prop_ro(
          "at_least", [=](const Holder& holder) { return to_text(finding_of(holder).lower); },
          "What the side to move is proved to get.")
      .def_prop_ro(
          "at_most", [=](const Holder& holder) { return to_text(finding_of(holder).upper); },
          "What the side to move is proved not to better.")
      .def_prop_ro("nodes", [=](const Holder& holder) { return finding_of(holder).nodes; });
}

void bind_solution(nb::module_& module) {
  using analysis::SolutionWords;
  using proof::Solution;
  nb::class_<proof::Finding> finding(module, "Finding", "What the solver has proved so far.");
  add_finding_properties<proof::Finding>(finding, [](const proof::Finding& it) { return it; });

  nb::class_<Solution> type(module, "Solution", "The result of a position, and the play to it.");
  add_finding_properties<Solution>(type, [](const Solution& solution) { return solution.finding; });
  type.def_prop_ro(
          "halt", [](const Solution& solution) { return to_text(solution.finding.halt); },
          "Why the work ended: `solved`, `nodes`, `time`, `memory` or `stopped`.")
      .def_prop_ro(
          "best", [](const Solution& solution) { return solution.search.best_line(); },
          "The main line, or else the best guess.")
      .def_prop_ro(
          "second_solutions", [](const Solution& solution) { return solution.second_solutions; },
          "The other first moves that are proved to do as well.")
      .def_prop_ro(
          "proof",
          [](const Solution& solution) {
            return solution.proof ? std::optional(to_text(*solution.proof)) : std::nullopt;
          },
          "The text that `kelso verify` checks, if it was asked for and anything is proved.")
      .def_prop_ro(
          "conclusion",
          [](const Solution& solution) { return SolutionWords(solution).conclusion(); },
          "The result in words.")
      .def(
          "game",
          [](const Solution& solution) { return to_python(SolutionWords(solution).as_record()); },
          nb::sig("def game(self) -> kelso.pdn.Game"),
          "The position with the solution for its moves. An only move has the mark `*`.")
      .def("__str__", [](const Solution& solution) {
        const SolutionWords words(solution);
        return words.as_in_books() + words.conclusion();
      });
}

}  // namespace

void bind_results(nb::module_& module) {
  bind_search_result(module);
  bind_review(module);
  bind_solution(module);
}

}  // namespace kelso::python

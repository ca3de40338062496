#include "engine/analysis/review.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <utility>

#include "engine/analysis/circumstances.hpp"
#include "engine/analysis/game_review.hpp"
#include "engine/analysis/shot.hpp"

namespace kelso::analysis {
namespace {

double share_of_limits(const SearchResult& so_far, const SearchLimits& limits) {
  double share = 0;
  if (limits.move_time) share = std::chrono::duration<double>(so_far.time) / *limits.move_time;
  if (limits.nodes) {
    share = std::max(share, static_cast<double>(so_far.nodes) / static_cast<double>(*limits.nodes));
  }
  // Each ply takes about half as long again as the one before.
  if (limits.depth) share = std::max(share, std::pow(1.5, (so_far.depth - *limits.depth).value()));
  return std::min(share, 1.0);
}

proof::Solution solve_with_progress(const Engine& engine, const Game& game,
                                    const ReviewSettings& settings, const SearchControl& control,
                                    const ShareCallback& on_progress) {
  const proof::SolverLimits limits = proof::solver_limits_for(settings.limits);
  proof::SolutionOptions options = settings.solving;
  options.on_progress = [&](const proof::Finding& so_far) {
    if (settings.solving.on_progress) settings.solving.on_progress(so_far);
    on_progress(share_of_limits({.nodes = so_far.nodes, .time = so_far.time},
                                {.nodes = limits.nodes, .move_time = limits.time}));
  };
  return find_solution(engine, game, settings.limits, options, control);
}

Review review_position(Engine& engine, const pdn::Record& record, const ReviewSettings& settings,
                       const SearchControl& control, const ShareCallback& on_progress) {
  // The moves after a set-up position are a problem's solution, and those of a game lead to one.
  const bool is_problem = settings.task == Task::Solve && record.start != Position::start();
  const Game game = is_problem ? Game(record.start, record.rule) : final_stretch(record);
  Review review{.task = settings.is_solving() ? settings.task : Task::SearchPosition};
  PositionReview here{.position = game.position(),
                      .ply = is_problem ? 0 : static_cast<int>(record.main.plies.size())};
  if (settings.is_solving()) {
    review.solution = solve_with_progress(engine, game, settings, control, on_progress);
    here.search = review.solution->search;
  } else {
    SearchLimits limits = settings.limits;
    limits.analysis = true;
    here.search = engine.search(game, limits, control, [&](const SearchResult& so_far) {
      on_progress(share_of_limits(so_far, limits));
    });
  }
  if (const auto best = here.search.best_move())
    here.shot = shot_after(here.position, *best, record.rule);
  if (here.best().certain && here.search.score() == kDraw && record.rule == CaptureRule::Free &&
      here.position.piece_count() <= engine.settings().endgame_pieces) {
    const Tablebase& tablebase = engine.tablebase();
    here.spoiled = tablebase.spoiled_value(here.position);
    here.may_be_spoiled =
        tablebase.value(here.position) == Wdl::Draw && !tablebase.value_without_rule(here.position);
  }
  review.positions.push_back(std::move(here));
  review.stopped = control.is_stopped();
  return review;
}

}  // namespace

Line PositionReview::best() const {
  return search.lines.empty() ? Line{.score = search.score(), .certain = true}
                              : search.lines.front();
}

Review review_record(Engine& engine, const pdn::Record& record, const ReviewSettings& settings,
                     const SearchControl& control, const ShareCallback& on_progress) {
  const ShareCallback report = [&](double share) {
    if (on_progress) on_progress(share);
  };
  if (!settings.is_solving()) engine.new_game();
  return settings.task == Task::JudgeMoves && !record.main.plies.empty()
             ? review_game(engine, record, settings.limits, control, report)
             : review_position(engine, record, settings, control, report);
}

}  // namespace kelso::analysis

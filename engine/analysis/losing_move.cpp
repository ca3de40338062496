#include "engine/analysis/losing_move.hpp"

#include <algorithm>
#include <utility>

#include "engine/analysis/circumstances.hpp"
#include "engine/analysis/move_judge.hpp"
#include "engine/proof/inquiry.hpp"

namespace kelso::analysis {
namespace {

// With more pieces than this beyond the tables, only a loss that the search has seen can be proved.
constexpr int kPiecesWithinReach = 6;

// As much as the deep look at one move.
proof::SolverLimits budget_for_blame(const SearchLimits& limits) {
  constexpr int kTimes = 20;
  proof::SolverLimits budget = proof::solver_limits_for(limits);
  if (budget.nodes) budget.nodes = kTimes * std::min(*budget.nodes, UINT64_MAX / kTimes);
  if (budget.time) *budget.time *= kTimes;
  return budget;
}

bool is_certain_loss(const Line& line) {
  return line.certain && line.score < kDraw;
}

// Puts a move that is proved to hold before the played one, which is proved to lose.
void record_proved_blame(PositionReview& here, const proof::Finding& found, Move saving) {
  PlayedMove& played = *here.played;
  if (!is_certain_loss(played.line)) played.line.score = tablebase_score(Wdl::Loss, 0);
  played.line.certain = true;

  Line best = here.best();
  if (best.moves.front() != saving) best.moves = {saving};
  best.certain = found.value().has_value();
  best.score =
      best.certain ? tablebase_score(found.lower, 0) : std::clamp(best.score, kDraw, kMaxEstimate);
  std::vector<Line>& lines = here.search.lines;
  const std::size_t count = lines.size();
  std::erase_if(lines, [&](const Line& line) {
    return line.moves.front() == saving || line.moves.front() == played.move();
  });
  lines.insert(lines.begin(), std::move(best));
  lines.push_back(played.line);
  lines.resize(count);

  played.cost = choice_in(here).cost();
  played.verdict = Verdict::Blunder;
  played.proved = true;
  played.same_result = false;
}

}  // namespace

// It goes back from the end, where the proofs are short and serve the earlier ones.
void prove_losing_move(Review& review, const Engine& engine, const pdn::Record& record,
                       const SearchLimits& limits, const SearchControl& control) {
  const std::optional<Side> loser = loser_of(record);
  if (!loser || (review.losing_ply && review.positions[*review.losing_ply].played->proved)) return;
  const PositionReview& last = review.positions.back();
  if (last.position.piece_count() > engine.tablebase().max_pieces() + kPiecesWithinReach &&
      !is_decisive(last.played->line.score))
    return;

  proof::Solver solver(engine);
  proof::Inquiry inquiry(solver, budget_for_blame(limits), control);
  for (auto here = review.positions.rbegin(); here != review.positions.rend(); ++here) {
    if (here->position.side_to_move() != *loser) continue;
    const Game game(here->position, record.rule);
    const Game after = proof::game_after(game, here->played->move());
    if (here->played->in_ballot || inquiry.gets(after, *loser, Wdl::Draw) != false) return;
    const std::optional<bool> could_hold = inquiry.gets(game, *loser, Wdl::Draw);
    if (!could_hold) return;
    if (!*could_hold) {
      // The estimate has blamed a move in a position that was lost already.
      if (review.losing_ply == here->ply) review.losing_ply.reset();
      continue;
    }
    const Move favourite = *here->search.best_move();
    const bool favourite_holds =
        inquiry.gets(proof::game_after(game, favourite), *loser, Wdl::Draw) == true;
    const proof::Finding found =
        inquiry.is_spent() ? solver.known(game) : solver.solve(game, inquiry.remainder(), control);
    if (!found.move) return;
    const bool is_as_good =
        favourite_holds && inquiry.knows(proof::game_after(game, favourite), *loser, found.lower);
    record_proved_blame(*here, found, is_as_good ? favourite : *found.move);
    review.losing_ply = here->ply;
    return;
  }
}

}  // namespace kelso::analysis

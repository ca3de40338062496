#include "engine/practice/coach.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/format.h>

#include "engine/analysis/judgement.hpp"
#include "engine/notation/move_text.hpp"
#include "engine/play/explanations.hpp"
#include "engine/practice/drills.hpp"
#include "engine/practice/only_move.hpp"
#include "engine/practice/reasons.hpp"
#include "engine/support/error.hpp"
#include "engine/support/text.hpp"

namespace kelso::practice {
namespace {

Line line_after(Engine& engine, const Game& game, Move move, const SearchControl& control) {
  MoveList only;
  only.push_back(move);
  return best_line_among(engine, game, only, {.nodes = kCoachNodes}, control);
}

bool falls_short(Score score, Wdl goal) {
  return score <= (goal == Wdl::Win ? kStrictMargins.drawn : -kStrictMargins.won);
}

std::string verdict_on_slip(const Line& line, Wdl goal, bool is_sure) {
  const bool loses = goal == Wdl::Draw || falls_short(line.score, Wdl::Draw);
  return fmt::format("{}{} {}.", kelso::to_text(line.moves.front()), is_sure ? "" : " probably",
                     loses ? "loses" : "lets the win slip");
}

}  // namespace

std::string_view to_text(Mark mark) {
  constexpr auto kMarkNames =
      std::to_array<std::string_view>({"right", "wrong", "solved", "failed"});
  return kMarkNames.at(static_cast<std::size_t>(mark));
}

std::string task_text(const Exercise& exercise, play::Colours colours) {
  const std::string_view learner = colours.name_of(exercise.learner());
  if (exercise.played) {
    return fmt::format("{} played {} here. Find a better move.", learner,
                       kelso::to_text(*exercise.played));
  }
  if (exercise.kind == Kind::Drill && exercise.goal == Wdl::Draw)
    return fmt::format("{} to move, and hold the draw for {} moves.", learner, kMovesToHold);
  return fmt::format("{} to move and {}.", learner, kelso::to_text(exercise.goal));
}

Attempt::Attempt(Exercise exercise, play::Colours colours)
    : exercise_(std::move(exercise)), colours_(colours), game_(exercise_.game()) {
  if (game_.legal_moves().size() < (exercise_.played ? 2 : 1))
    throw Error("the exercise has no move to find");
  if (exercise_.kind == Kind::Puzzle && exercise_.solution.size() % 2 == 0)
    throw Error("the solution must end with a move of the side that solves");
}

Attempt::Attempt(Exercise exercise, std::span<const Move> moves) : Attempt(std::move(exercise)) {
  const std::vector<Move>& solution = exercise_.solution;
  if (exercise_.kind != Kind::Drill && !moves.empty() &&
      (moves.size() >= solution.size() ||
       !std::equal(moves.begin(), moves.end(), solution.begin())))
    throw Error("those moves do not begin the solution");
  for (const Move move : moves) {
    if (!game_.legal_moves().contains(move))
      throw Error(ErrorKind::IllegalMove, kelso::to_text(move) + " is not legal");
    game_.play(move);
  }
  if (moves.size() % 2 != 0 || !has_legal_move(game_.position()))
    throw Error("the learner has no move there");
}

Feedback Attempt::play(Engine& engine, Move move, const SearchControl& control) {
  require_unfinished();
  if (!game_.legal_moves().contains(move))
    throw Error(ErrorKind::IllegalMove, kelso::to_text(move) + " is not legal");
  engine.new_game();  // The same move then gets the same verdict.
  Feedback feedback = [&] {
    if (exercise_.kind == Kind::Puzzle) return play_in_puzzle(engine, move, control);
    return exercise_.kind == Kind::Drill ? play_in_drill(engine, move, control)
                                         : play_in_mistake(engine, move, control);
  }();
  if (feedback.mark != Mark::Wrong) game_.play(move);
  if (feedback.reply) game_.play(*feedback.reply);
  is_over_ = feedback.mark == Mark::Solved || feedback.mark == Mark::Failed;
  is_clean_ = is_clean_ && feedback.mark != Mark::Wrong && feedback.mark != Mark::Failed;
  return feedback;
}

Hint Attempt::hint(Engine& engine, const SearchControl& control) {
  require_unfinished();
  is_clean_ = false;
  engine.new_game();
  if (exercise_.kind == Kind::Drill)
    return hint_for(engine, game_, {.nodes = kCoachNodes}, colours_, control);
  const Line best =
      exercise_.kind == Kind::Puzzle
          ? line_after(engine, game_, exercise_.solution[game_.moves().size()], control)
          : best_line_among(engine, game_, other_moves(exercise_.played), {.nodes = kCoachNodes},
                            control);
  const MoveList others = other_moves(best.moves.front());
  std::optional<Line> rival;
  if (!others.empty())
    rival = best_line_among(engine, game_, others, {.nodes = kCoachNodes}, control);
  return {best.moves.front(), reason_for(game_, best, rival, colours_)};
}

Feedback Attempt::play_in_puzzle(Engine& engine, Move move, const SearchControl& control) const {
  const std::span<const Move> rest = std::span(exercise_.solution).subspan(game_.moves().size());
  if (move != rest.front()) {
    const Line line = line_after(engine, game_, move, control);
    return refusal(engine, line, verdict_on_slip(line, exercise_.goal, true));
  }
  if (rest.size() > 1) return {.mark = Mark::Right, .reply = rest[1]};

  constexpr std::size_t kPliesAfterwards = 6;
  const Line line = line_after(engine, game_, move, control);
  const auto sequel =
      std::span(line.moves).subspan(1, std::min(line.moves.size() - 1, kPliesAfterwards));
  std::string text = exercise_.goal == Wdl::Win ? "That wins." : "That saves the draw.";
  if (!sequel.empty()) text += fmt::format(" Play may go on {}.", kelso::to_text(sequel));
  return {.mark = Mark::Solved, .text = std::move(text)};
}

Feedback Attempt::play_in_mistake(Engine& engine, Move move, const SearchControl& control) const {
  const Line best = best_line_among(engine, game_, other_moves(exercise_.played),
                                    {.nodes = kCoachNodes}, control);
  if (move == best.moves.front()) return {.mark = Mark::Solved, .text = "That is Kelso's choice."};
  const Line line = line_after(engine, game_, move, control);
  const std::string name = kelso::to_text(move);
  if (move == exercise_.played) return refusal(engine, line, name + " is the move of the game.");
  if (analysis::Choice{best.score, line.score}.is_harmful())
    return refusal(engine, line, fmt::format("There is a better move than {}.", name));
  return {
      .mark = Mark::Solved,
      .text = fmt::format("That is as good as Kelso's {}.", kelso::to_text(best.moves.front()))};
}

Feedback Attempt::play_in_drill(Engine& engine, Move move, const SearchControl& control) const {
  // Without a table a slip may have gone unseen, so a move is never held to more than the best.
  const Line line = line_after(engine, game_, move, control);
  if (falls_short(line.score, exercise_.goal)) {
    const Line best =
        best_line_among(engine, game_, game_.legal_moves(), {.nodes = kCoachNodes}, control);
    if (best.moves.front() != move &&
        analysis::Choice{best.score, line.score}.verdict() != analysis::Verdict::Good) {
      return refusal(engine, line, verdict_on_slip(line, exercise_.goal, line.certain));
    }
  }

  Feedback feedback{.mark = Mark::Right};
  Game game = game_;
  game.play(move);
  if (!game.ending()) game.play(feedback.reply.emplace(sternest_reply(engine, game, control)));
  if (const std::optional<Ending> ending = game.ending()) {
    const bool is_met = *ending == Ending::NoMoves ? !feedback.reply : exercise_.goal == Wdl::Draw;
    feedback.mark = is_met ? Mark::Solved : Mark::Failed;
    feedback.text = play::ending_text(game, colours_);
  } else if (exercise_.goal == Wdl::Draw && game.plies() >= 2 * kMovesToHold) {
    const bool is_held = !falls_short(line.score, Wdl::Draw);
    feedback.mark = is_held ? Mark::Solved : Mark::Failed;
    feedback.text = is_held ? fmt::format("You have held the draw for {} moves.", kMovesToHold)
                            : "The draw has slipped away.";
  }
  return feedback;
}

Feedback Attempt::refusal(const Engine& engine, const Line& line, std::string_view verdict) const {
  Game after = game_;
  after.play(line.moves.front());
  const bool only_wastes_time = line.certain && line.score == kDraw && !after.ending() &&
                                after.capture_rule() == CaptureRule::Free &&
                                engine.tablebase().value(after.position()) == Wdl::Loss;
  const std::string reason =
      only_wastes_time ? "It wastes time: a position would come up for the third time, or 40 moves "
                         "would pass with no capture and no man moved."
                       : reason_against(game_, line, colours_);
  return {.mark = Mark::Wrong,
          .refutation = {line.moves.begin() + 1, line.moves.end()},
          .text = std::string(trim(fmt::format("{} {}", verdict, reason)))};
}

MoveList Attempt::other_moves(std::optional<Move> move) const {
  MoveList moves = game_.legal_moves();
  moves.erase_if([&](Move other) { return other == move; });
  return moves;
}

void Attempt::require_unfinished() const {
  if (is_over_) throw Error("the exercise is over");
}

}  // namespace kelso::practice

#include "bench/match/adjudication.hpp"

#include <cstdlib>
#include <limits>

#include "engine/support/text.hpp"

namespace kelso::match {
namespace {

std::int64_t comparable(ClaimedScore score) {
  constexpr std::int64_t kBeyondAnyRule = std::numeric_limits<int>::max();
  if (!score.mate) return score.value;
  return score.value > 0 ? kBeyondAnyRule : -kBeyondAnyRule;
}

// Whether `holds` is true of each score that the rule looks at, taken from Black's side.
template <class Test>
bool players_agree(const ScoreRule& rule, const Game& game, std::span<const Thought> thoughts,
                   Test holds) {
  const int plies = 2 * rule.moves;
  if (std::ssize(thoughts) < plies || game.plies() - plies < 2 * (rule.first_move - 1)) {
    return false;
  }
  // An even number of plies ago, the same side was to move.
  Side mover = game.position().side_to_move();
  for (const Thought& thought : thoughts.last(plies)) {
    if (!thought.score) return false;
    if (!holds(comparable(*thought.score) * (mover == Side::Black ? 1 : -1))) return false;
    mover = opposite(mover);
  }
  return true;
}

}  // namespace

ScoreRule parse_score_rule(std::string_view text) {
  const auto fields = split(text, ',');
  if (fields.size() < 2 || fields.size() > 3) {
    throw Error("expected SCORE,MOVES[,FIRST] for an adjudication, not " + quote(text));
  }
  ScoreRule rule{static_cast<int>(parse_integer(fields[0], "the score", 0, 1'000'000)),
                 static_cast<int>(parse_integer(fields[1], "the number of moves", 1, 1000))};
  if (fields.size() == 3) {
    rule.first_move = static_cast<int>(parse_integer(fields[2], "the first move", 1, 5000));
  }
  return rule;
}

std::optional<Verdict> adjudicate(const Adjudication& rules, const Game& game,
                                  std::span<const Thought> thoughts) {
  for (const Side side : kBothSides) {
    const auto ahead = [&](std::int64_t score) {
      const std::int64_t lead = side == Side::Black ? score : -score;
      return lead > 0 && lead >= rules.win->score;
    };
    if (rules.win && players_agree(*rules.win, game, thoughts, ahead)) {
      return Verdict{side, Termination::Adjudication};
    }
  }
  const auto level = [&](std::int64_t score) { return std::abs(score) <= rules.draw->score; };
  if (rules.draw && players_agree(*rules.draw, game, thoughts, level)) {
    return Verdict{std::nullopt, Termination::Adjudication};
  }
  return std::nullopt;
}

}  // namespace kelso::match

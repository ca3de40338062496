#pragma once

#include <algorithm>
#include <ranges>
#include <string_view>
#include <vector>

#include <doctest/doctest.h>

#include "engine/board/game.hpp"
#include "engine/support/random.hpp"

namespace kelso::test {

/// Black's king can step from 12 to 8, which blocks White's last piece.
inline constexpr std::string_view kBlockInOne = "B:WK4:BK3,K11,K12,K15";

/// Adds earlier positions until there are more than `plies`, and backs out of dead ends.
inline bool walk_backwards(std::vector<Position>& positions, std::vector<Move>& moves, int plies,
                           Random& random) {
  if (std::ssize(moves) == plies) return true;
  const Position last_mover = positions.back().passed();
  MoveList back_steps;
  for_each_step(last_mover, [&](Move step) { back_steps.push_back(step); });
  random.shuffle(back_steps);
  for (const Move step : back_steps) {
    const Position earlier = last_mover.after(step).passed();
    if (!last_mover.is_reversible(step) || must_jump(earlier) ||
        std::ranges::count(positions, earlier) != 0)
      continue;
    positions.push_back(earlier);
    moves.emplace_back(step.to(), step.from());
    if (walk_backwards(positions, moves, plies, random)) return true;
    positions.pop_back();
    moves.pop_back();
  }
  return false;
}

/// A game that reaches `end` by `plies` steps of kings, with no position twice.
inline Game quiet_game_to(const Position& end, int plies) {
  Random random(plies);
  std::vector<Position> positions = {end};
  std::vector<Move> moves;
  REQUIRE(walk_backwards(positions, moves, plies, random));
  Game game(positions.back());
  for (const Move move : std::views::reverse(moves)) game.play(move);
  return game;
}

}  // namespace kelso::test

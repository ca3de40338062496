#include "engine/practice/drills.hpp"

#include <algorithm>
#include <array>
#include <tuple>
#include <utility>

#include <fmt/format.h>

#include "engine/notation/fen.hpp"
#include "engine/practice/hint.hpp"
#include "engine/support/error.hpp"
#include "engine/support/text.hpp"

namespace kelso::practice {
namespace {

struct Drill {
  std::string_view name;
  std::string_view fen;
  Wdl goal;
  std::string_view advice;
};

constexpr auto kDrills = std::to_array<Drill>({
    {"The move", "B:WK29:BK2", Wdl::Win,
     "Keep the enemy king from both double corners, and pin it against the side."},
    {"The double corner", "B:WK14:BK3", Wdl::Draw,
     "A lone king is safe only in a double corner, where it has two squares to move between."},
    {"Two kings against one", "B:WK32:BK10,K11", Wdl::Win,
     "Put one king into the double corner, which drives the enemy out. Pin it with the other."},
    {"One holds two", "W:WK18:BK29,21", Wdl::Draw,
     "Shut both enemy pieces in the single corner, and never let the king out."},
    {"First Position", "W:WK15,20:B12,K28", Wdl::Win,
     "Crown your man while your king keeps the enemy man at the side. Then drive the king from the "
     "double corner, so that the man has to advance."},
    {"Three kings against two", "B:WK1,K32:BK14,K18,K23", Wdl::Win,
     "Force an exchange, and then win with two against one. Three kings in a row prepare it."},
    {"Payne's Draw", "W:WK22,K26:B13,K14,K15", Wdl::Draw,
     "Keep the man on 13 from crowning, by guarding 22. Allow no exchange."},
    {"Second Position", "B:W12,13,K8:BK1,3,6", Wdl::Win,
     "Free your men and crown them, with your kings taking over the watch on the enemy's men. Then "
     "drive the king from the double corner."},
    {"Third Position", "B:WK14,K22:B5,K13,K21", Wdl::Win,
     "Work your kings round to shelter the man, and advance it only when it cannot be held at the "
     "side."},
    {"Fourth Position", "B:W30,K31,K32:B21,K22,K23,K28", Wdl::Win,
     "Lose a move with a king, until giving up a piece sets two for one."},
    {"Fifth Position", "W:W19,20,21,22,27:B10,11,12,13,14", Wdl::Draw,
     "Give up a man at once, and win it back later with a king."},
});

std::string letters_and_digits(std::string_view text) {
  std::string kept;
  for (const char c : text) {
    if (is_letter(c) || is_digit(c)) kept += to_lower(c);
  }
  return kept;
}

// The share of the moves that keep the draw. With none to go by, all do.
double share_that_holds(const Tablebase& tablebase, const Game& game) {
  const auto ranked = game.ending() ? std::nullopt : tablebase.rank_moves(game);
  if (!ranked) return 1;
  const auto holds = [](const RankedMove& move) { return move.outcome.value != Wdl::Loss; };
  return static_cast<double>(std::ranges::count_if(*ranked, holds)) /
         static_cast<double>(ranked->size());
}

}  // namespace

std::vector<Exercise> standard_drills() {
  std::vector<Exercise> drills;
  drills.reserve(kDrills.size());
  for (const Drill& drill : kDrills) {
    drills.push_back({.kind = Kind::Drill,
                      .start = parse_fen(drill.fen),
                      .goal = drill.goal,
                      .name = std::string(drill.name),
                      .advice = std::string(drill.advice)});
  }
  return drills;
}

Exercise find_drill(std::string_view name) {
  const std::string wanted = letters_and_digits(name);
  std::vector<Exercise> matches;
  std::string names;
  int number = 0;
  for (Exercise& drill : standard_drills()) {
    if (trim(name) == std::to_string(++number)) return std::move(drill);
    names += fmt::format("{}{}", names.empty() ? "" : ", ", drill.name);
    if (letters_and_digits(drill.name).starts_with(wanted)) matches.push_back(std::move(drill));
  }
  if (matches.size() == 1) return matches.front();
  throw Error(fmt::format("{} drill is called {}; there are {}",
                          matches.empty() ? "no" : "more than one", quote(name), names));
}

std::string caveat_for(const Exercise& exercise, const Tablebase& tablebase) {
  if (exercise.kind != Kind::Drill || tablebase.rank_moves(exercise.game())) return "";
  return fmt::format(
      "With no endgame tables of {} pieces, Kelso goes by a search here, and may miss a slip.",
      exercise.start.piece_count());
}

Move sternest_reply(Engine& engine, const Game& game, const SearchControl& control) {
  const Tablebase& tablebase = engine.tablebase();
  const auto ranked = tablebase.rank_moves(game);
  if (!ranked) {
    return best_line_among(engine, game, game.legal_moves(), {.nodes = kCoachNodes}, control)
        .moves.front();
  }
  if (ranked->front().outcome.value != Wdl::Draw) return tablebase.best_line(game, 1).front();

  // It tries what it has not tried yet, so that the learner meets each trap.
  const auto ease_after = [&](const RankedMove& move) {
    Game next = game;
    next.play(move.move);
    return std::tuple(move.outcome.value != Wdl::Draw, must_jump(next.position()),
                      next.occurrences(), share_that_holds(tablebase, next));
  };
  return std::ranges::min(*ranked, {}, ease_after).move;
}

}  // namespace kelso::practice

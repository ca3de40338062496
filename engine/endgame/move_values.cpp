#include "engine/endgame/move_values.hpp"

#include <algorithm>

namespace kelso {
namespace {

// The history may bar the quickest way, so the line is tried.
std::optional<int> distance_in_game(const Tablebase& tablebase, Game game) {
  const std::optional<int> plies = tablebase.distance_to_end(game.position());
  if (!plies || game.quiet_plies() <= 1) return plies;
  for (const Move move : tablebase.best_line(game, *plies)) game.play(move);
  return game.ending() == Ending::NoMoves ? plies : std::nullopt;
}

void order_by_distance(const Tablebase& tablebase, Game game, std::span<MoveValue> equals) {
  std::vector<int> distances;
  for (const MoveValue& entry : equals) {
    game.play(entry.move);
    const std::optional<int> plies = distance_in_game(tablebase, game);
    if (!plies) return;
    distances.push_back(*plies + 1);
    game.undo();
  }
  for (std::size_t at = 0; at < equals.size(); ++at) equals[at].plies_to_end = distances[at];
  std::ranges::stable_sort(equals, std::greater{}, [](const MoveValue& entry) {
    return Outcome{entry.outcome.value, *entry.plies_to_end}.rank();
  });
}

// The rule spoils a move in the tables, or because the game has used up too many of its plies.
std::optional<Wdl> spoiled_by_rule(const Tablebase& tablebase, const Game& game, Move move) {
  const Position next = game.position().after(move);
  if (const std::optional<Wdl> reply = tablebase.spoiled_value(next)) return -*reply;
  const std::optional<Outcome> reply = tablebase.outcome(next);
  const bool is_late =
      reply && reply->value != Wdl::Draw && game.quiet_plies() + 1 + reply->plies > kQuietPlyLimit;
  return is_late ? std::optional(-reply->value) : std::nullopt;
}

}  // namespace

std::vector<MoveValue> move_values(const Tablebase& tablebase, const Game& game,
                                   const std::vector<RankedMove>& ranked, EndDistances distances) {
  std::vector<MoveValue> values;
  values.reserve(ranked.size());
  for (const RankedMove& entry : ranked) {
    const bool is_drawn = entry.outcome.value == Wdl::Draw;
    values.push_back({entry, std::nullopt,
                      is_drawn ? spoiled_by_rule(tablebase, game, entry.move) : std::nullopt});
  }
  if (distances == EndDistances::Skip || game.plies() >= kMaxGamePlies) return values;
  for (const Wdl value : {Wdl::Win, Wdl::Loss}) {
    const auto has_it = [&](const MoveValue& entry) { return entry.outcome.value == value; };
    const auto first = std::ranges::find_if(values, has_it);
    order_by_distance(tablebase, game, {first, std::find_if_not(first, values.end(), has_it)});
  }
  return values;
}

}  // namespace kelso

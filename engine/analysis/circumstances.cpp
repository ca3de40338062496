#include "engine/analysis/circumstances.hpp"

#include <algorithm>
#include <map>

#include "engine/games/decks/ballots.hpp"

namespace kelso::analysis {

// By position, since a ballot's moves may come in another order.
int ballot_plies(const Game& game) {
  if (game.start() != Position::start()) return 0;
  const auto follows_ballot = [&](int ply) {
    return std::ranges::any_of(ballots_of(Deck::ThreeMove), [&](const Ballot& ballot) {
      return !ballot.is_lost && ballot.game.positions()[ply] == game.positions()[ply];
    });
  };
  int plies = std::min(game.plies(), 3);
  while (!follows_ballot(plies)) --plies;
  return plies;
}

std::vector<bool> moves_in_round_trips(const Game& game) {
  std::map<Key, int> last_seen;
  for (int ply = 0; ply <= game.plies(); ++ply) last_seen[game.positions()[ply].key()] = ply;
  std::vector<bool> in_trip(game.plies());
  for (int ply = 0, trip_end = 0; ply < game.plies(); ++ply) {
    trip_end = std::max(trip_end, last_seen[game.positions()[ply].key()]);
    in_trip[ply] = ply < trip_end;
  }
  return in_trip;
}

std::optional<Side> loser_of(const pdn::Record& record) {
  if (const std::optional<Side> winner = record.winner()) return opposite(*winner);
  const Position last = record.last_position();
  if (record.result == pdn::Result::Draw || has_legal_move(last)) return std::nullopt;
  return last.side_to_move();
}

Game final_stretch(const pdn::Record& record) {
  const Game game = record.game();
  const int quiet_plies = loser_of(record) ? 0 : game.quiet_plies();
  Game stretch(game.positions()[game.plies() - quiet_plies], record.rule);
  for (const Move move : game.moves().last(quiet_plies)) {
    if (stretch.ending()) return Game(game.position(), record.rule);
    stretch.play(move);
  }
  return stretch;
}

}  // namespace kelso::analysis

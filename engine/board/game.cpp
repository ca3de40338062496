#include "engine/board/game.hpp"

#include <algorithm>
#include <cassert>
#include <string>

#include "engine/support/error.hpp"

namespace kelso {

void Game::play(Move move) {
  assert(legal_moves().contains(move));
  if (plies() == kMaxGamePlies) {
    throw Error("the game is longer than the limit of " + std::to_string(kMaxGamePlies) + " plies");
  }
  positions_.push_back(position().after(move));
  moves_.push_back(move);
}

void Game::undo() {
  assert(plies() > 0);
  positions_.pop_back();
  moves_.pop_back();
}

int Game::quiet_plies() const {
  int ply = plies();
  while (ply > 0 && positions_[ply - 1].is_reversible(moves_[ply - 1])) --ply;
  return plies() - ply;
}

int Game::occurrences() const {
  return static_cast<int>(std::ranges::count(positions().last(quiet_plies() + 1), position()));
}

std::optional<Ending> Game::ending() const {
  if (!has_legal_move(position())) return Ending::NoMoves;
  if (occurrences() >= 3) return Ending::Repetition;
  if (quiet_plies() >= kQuietPlyLimit) return Ending::QuietLimit;
  return std::nullopt;
}

}  // namespace kelso

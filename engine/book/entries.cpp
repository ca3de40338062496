#include "engine/book/entries.hpp"

#include <algorithm>
#include <tuple>

#include "engine/board/move_generation.hpp"

namespace kelso::book {
namespace {

bool extend(Junction& junction, Move move) {
  if (junction.position.is_reversible(move) || junction.moves.full()) return false;
  junction.position = junction.position.after(move);
  junction.moves.push_back(move);
  return true;
}

std::optional<Junction> past_forced_moves(Junction junction) {
  while (true) {
    const MoveList moves = legal_moves(junction.position);
    if (moves.size() > 1) return junction;
    if (moves.empty() || !extend(junction, moves.front())) return std::nullopt;
  }
}

}  // namespace

Score Entry::value() const {
  const Score listed = std::ranges::max(moves, {}, &ListedMove::value).value;
  return std::max(listed, others.value_or(listed));
}

MoveList Entry::good_moves() const {
  const Score good_enough = value() - kEqualMargin;
  MoveList good;
  for (const ListedMove& listed : moves) {
    if (listed.value >= good_enough) good.push_back(listed.move);
  }
  return good;
}

bool PositionOrder::operator()(const Position& a, const Position& b) const {
  const auto fields = [](const Position& position) {
    return std::tuple(position.mover(), position.opponent(), position.kings(),
                      position.side_to_move());
  };
  return fields(a) < fields(b);
}

bool has_good_move(const Entries& book, const Position& position) {
  const auto found = book.find(position);
  return found != book.end() && !found->second.good_moves().empty();
}

std::optional<Junction> junction_from(const Position& position) {
  return past_forced_moves({position});
}

std::optional<Junction> junction_after(const Position& position, Move move) {
  Junction junction{position};
  return extend(junction, move) ? past_forced_moves(junction) : std::nullopt;
}

std::optional<Score> value_after(const Entries& book, const Position& position, Move move) {
  const std::optional<Junction> next = junction_after(position, move);
  const auto found = next ? book.find(next->position) : book.end();
  if (found == book.end()) return std::nullopt;
  return next->from_start(found->second.value());
}

}  // namespace kelso::book

#include "engine/games/query/game_query.hpp"

#include "engine/support/error.hpp"
#include "engine/support/text.hpp"

namespace kelso {
namespace {

// The first ply with this many pieces at which the position is wanted. Pieces only ever leave the
// board, so most of a game need not be looked at, and many games not at all.
std::optional<int> first_ply_with(const GameOutline& game, int pieces, const auto& is_wanted) {
  if (pieces < game.pieces_left) return std::nullopt;
  Position position = game.start;
  int surplus = position.piece_count() - pieces;
  for (std::size_t ply = 0; surplus >= 0; ++ply) {
    if (surplus == 0 && is_wanted(position)) return static_cast<int>(ply);
    if (ply == game.moves.size()) break;
    const Move move = game.moves[ply];
    for (Bitboard taken = move.captured(); taken != 0; taken &= taken - 1) --surplus;
    position = position.after(move);
  }
  return std::nullopt;
}

std::optional<int> first_ply_with(const GameOutline& game, const Position& wanted) {
  return first_ply_with(game, wanted.piece_count(),
                        [&](const Position& position) { return position == wanted; });
}

std::optional<int> first_ply_with(const GameOutline& game, const MaterialPattern& wanted) {
  return first_ply_with(
      game, wanted.black.pieces + wanted.white.pieces,
      [&](const Position& position) { return wanted.matches(position) && !must_jump(position); });
}

bool has_wanted_tags(const GameQuery& query, const GameOutline& game) {
  const auto has_player_as = [&](Side side, const std::string& name, const std::string& other) {
    if (query.player_wins &&
        game.result != pdn::win_for(*query.player_wins ? side : opposite(side)))
      return false;
    return query.player.matches(name) && query.opponent.matches(other);
  };
  if (query.result && game.result != *query.result) return false;
  if (query.date && !(game.date && query.date->contains(*game.date))) return false;
  return query.black.matches(game.black) && query.white.matches(game.white) &&
         query.event.matches(game.event) &&
         (has_player_as(Side::Black, game.black, game.white) ||
          has_player_as(Side::White, game.white, game.black));
}

GameMatch with_colours_reversed(GameMatch match) {
  match.is_reversed = true;
  if (const std::optional<Move> move = match.next) {
    match.next = Move(move->from().turned(), move->to().turned(), turned(move->captured()));
  }
  if (match.result == pdn::Result::BlackWins) {
    match.result = pdn::Result::WhiteWins;
  } else if (match.result == pdn::Result::WhiteWins) {
    match.result = pdn::Result::BlackWins;
  }
  return match;
}

std::optional<GameMatch> match_on_board(const GameQuery& query, const GameOutline& game,
                                        bool reversed) {
  const std::optional<Position>& position = query.position ? query.position : query.ballot;
  std::optional<int> ply = 0;
  if (query.material) {
    ply = first_ply_with(game, reversed ? query.material->reversed() : *query.material);
  }
  if (ply && position) ply = first_ply_with(game, reversed ? position->turned() : *position);
  if (!ply) return std::nullopt;

  GameMatch match{.ply = *ply, .result = game.result};
  const bool is_at_position = position || (!query.material && game.start == Position::start());
  if (is_at_position && *ply < std::ssize(game.moves)) match.next = game.moves[*ply];
  return reversed ? with_colours_reversed(match) : match;
}

}  // namespace

GameOutline::GameOutline(const pdn::Record& record)
    : start(record.start),
      pieces_left(start.piece_count()),
      result(record.result),
      date(date_of(record)),
      black(folded(record.player(Side::Black))),
      white(folded(record.player(Side::White))),
      event(folded(record.tag("Event"))) {
  moves.reserve(record.main.plies.size());
  for (const pdn::Ply& ply : record.main.plies) {
    moves.push_back(ply.move);
    if (ply.move.is_jump()) pieces_left -= count(ply.move.captured());
  }
}

void GameQuery::set_result(std::string_view text) {
  const std::string word = folded(trim(text));
  if (word == "win" || word == "won" || word == "loss" || word == "lost") {
    if (player.empty()) throw Error(quote(text) + " needs a player; for a side, say 1-0 or 0-1");
    player_wins = word.front() == 'w';
  } else if (word == "black" || word == "white") {
    result = pdn::win_for(word == "black" ? Side::Black : Side::White);
  } else {
    result = pdn::to_result(word);
    if (!result) throw Error(quote(text) + " is not 1-0, 0-1, draw, *, or a player's win or loss");
  }
}

std::optional<GameMatch> GameQuery::match(const GameOutline& game) const {
  if (!has_wanted_tags(*this, game)) return std::nullopt;
  if (position && ballot && !first_ply_with(game, *ballot)) return std::nullopt;
  const std::optional<GameMatch> found = match_on_board(*this, game, false);
  return found || !with_reversed ? found : match_on_board(*this, game, true);
}

}  // namespace kelso

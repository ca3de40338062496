#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/play/terms.hpp"

namespace kelso::play {

/// Whether the move in `text` is a step that only a compulsory jump forbids. A slip of the finger
/// is not, and so loses no game.
bool is_missed_jump(const Position& position, std::string_view text);

/// The record of a game that begins today.
pdn::Record new_game_record(const Position& start);

/// The same, for a game that goes on from an opening that was given to the players.
pdn::Record new_game_record(const Game& ballot, std::string_view name);

/// A game between a person and the engine, or two people, with its record kept in step. Once it is
/// over, the record has the result, and the reason as a sentence in its `Termination` tag.
class CasualGame {
 public:
  CasualGame(pdn::Record record, const Terms& terms);

  const pdn::Record& record() const { return record_; }
  const Terms& terms() const { return terms_; }
  const Game& game() const { return game_; }
  const Position& position() const { return game_.position(); }
  Side mover() const { return position().side_to_move(); }

  bool is_over() const { return record_.result != pdn::Result::Unknown; }
  bool is_engines_turn() const { return !is_over() && mover() == terms_.engine_side; }

  /// The move must be legal.
  void play(Move move);

  /// Takes back a person's last move and any reply by the engine, but no move of a ballot. Returns
  /// them, or none.
  std::vector<Move> take_back();

  /// For a move that was refused. Under strict terms, one that passes up a jump ends the game.
  bool forfeit_if_missed_jump(std::string_view typed);

  /// The side to move gives up.
  void resign();
  void agree_draw();

 private:
  void end_if_over();
  void mover_loses(std::string_view how);
  void end(pdn::Result result, std::string reason);

  pdn::Record record_;
  Game game_;
  Terms terms_;
};

}  // namespace kelso::play

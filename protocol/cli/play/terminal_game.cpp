#include "protocol/cli/play/terminal_game.hpp"

#include <array>
#include <optional>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "engine/notation/fen.hpp"
#include "engine/notation/move_text.hpp"
#include "engine/platform/files.hpp"
#include "engine/play/draw_offer.hpp"
#include "engine/play/explanations.hpp"
#include "engine/practice/hint.hpp"
#include "engine/practice/reasons.hpp"
#include "engine/support/error.hpp"
#include "engine/support/text.hpp"
#include "protocol/cli/play/typed_line.hpp"

namespace kelso::play {
namespace {

Settings opponent_settings(const GameSetup& setup) {
  return {.skill_level = setup.terms.level,
          .seed = setup.seed,
          .own_book = true,
          .book_file = setup.book_file};
}

}  // namespace

std::span<const TerminalGame::PlayerCommand> TerminalGame::commands() {
  static constexpr auto kCommands = std::to_array<PlayerCommand>({
      {"moves", "list the legal moves", &TerminalGame::show_moves},
      {"hint", "suggest a move, and say why", &TerminalGame::show_hint},
      {"score", "show the moves so far, the pieces, and who is ahead", &TerminalGame::show_score},
      {"fen", "show the position as a FEN", &TerminalGame::show_fen},
      {"undo", "take back your last move", &TerminalGame::undo},
      {"board", "show the board again", &TerminalGame::show_board},
      {"flip", "turn the board round", &TerminalGame::flip},
      {"rules", "explain the rules", &TerminalGame::show_rules},
      {"save", "save the game, now and after each move: save, or save FILE", &TerminalGame::save},
      {"draw", "offer a draw", &TerminalGame::offer_draw},
      {"resign", "give up the game", &TerminalGame::resign},
      {"quit", "leave the game unfinished", &TerminalGame::quit},
      {"help", "show this list", &TerminalGame::show_help},
  });
  return kCommands;
}

TerminalGame::TerminalGame(GameSetup setup, Console& console)
    : game_(std::move(setup.record), setup.terms),
      style_{setup.terms.colours, opposite(setup.terms.engine_side.value_or(Side::White)),
             setup.in_colour},
      file_(std::move(setup.file)),
      move_time_(setup.move_time),
      engine_(opponent_settings(setup)),
      console_(&console) {}

void TerminalGame::play() {
  if (file_) file_->games.checkpoint(game_.record());
  introduce();
  if (!game_.is_engines_turn()) show_board();
  while (!game_.is_over() && !leaving_) {
    if (game_.is_engines_turn()) {
      take_engine_turn();
    } else {
      take_line(console_->ask(fmt::format("{} to move>", name_of(mover()))).value_or("quit"));
    }
  }
  if (game_.is_over()) announce_ending();
  if (!file_) return;
  file_->games.save(game_.record());
  console_->say(fmt::format("The game is saved in {}.{}",
                            quote(kelso::to_text(file_->games.path())),
                            leaving_ ? " Give that file to --pdn to take it up again." : ""));
}

void TerminalGame::introduce() {
  if (const std::optional<Side> engine = game_.terms().engine_side) {
    console_->say(fmt::format("You play {}. Kelso plays {}, at level {} of {}.",
                              name_of(opposite(*engine)), name_of(*engine), game_.terms().level,
                              kFullSkill));
  }
  console_->say("Type a move such as 11-15, 'rules' if you are new to checkers, or 'help'.");
}

void TerminalGame::take_engine_turn() {
  const SearchResult result = engine_.search(game_.game(), {.move_time = move_time_});
  for (const std::string& warning : engine_.take_warnings()) console_->say("Warning: " + warning);
  make_move(*result.best_move());
}

void TerminalGame::take_line(std::string_view line) {
  if (line.empty()) return;
  const TypedLine typed(line);
  argument_ = typed.argument;
  for (const PlayerCommand& command : commands()) {
    if (typed.is(command.name)) return (this->*command.carry_out)();
  }
  if (typed.may_be_move()) return take_move(typed.as_move());
  console_->say(typed.complaint());
}

void TerminalGame::take_move(std::string_view text) {
  std::optional<Move> move;
  try {
    move = parse_move(game_.position(), text, game_.game().capture_rule());
  } catch (const Error& error) {
    if (game_.forfeit_if_missed_jump(text)) autosave();
    console_->say(refusal_text(error, text, game_.position(), game_.terms().colours));
  }
  if (move) make_move(*move);
}

// Each change is saved before it is shown, since showing it fails if the terminal has gone.
void TerminalGame::make_move(Move move) {
  const std::string news = fmt::format(
      "{} plays {}.", game_.is_engines_turn() ? "Kelso" : name_of(mover()), kelso::to_text(move));
  game_.play(move);
  autosave();
  // Against the engine, the board is shown once a turn, when the person has to look at it.
  if (!game_.is_engines_turn()) show_board();
  console_->say(news);
}

void TerminalGame::announce_ending() {
  const std::string_view reason = game_.record().tag("Termination");
  const std::optional<Side> winner = game_.record().winner();
  if (!winner) return console_->say(fmt::format("{} The game is a draw.", reason));
  const bool beat_engine = opposite(*winner) == game_.terms().engine_side;
  console_->say(
      fmt::format("{} {} wins.{}", reason, name_of(*winner), beat_engine ? " Well played!" : ""));
}

void TerminalGame::autosave() {
  try {
    if (file_) file_->games.checkpoint(game_.record());
  } catch (const Error& error) {
    console_->say(fmt::format("The game is not saved: {}. Try 'save FILE'.", error.what()));
  }
}

void TerminalGame::show_board() {
  console_->say('\n' + draw_board(game_.game(), style_));
}

void TerminalGame::show_help() {
  console_->say("Type a move by its squares: 11-15, or 15x22x31 or just 15x31 for a jump. Or:");
  for (const PlayerCommand& command : commands())
    console_->say(fmt::format("  {:<7} {}", command.name, command.help));
}

void TerminalGame::show_fen() {
  console_->say(to_fen(game_.position()));
}

void TerminalGame::show_hint() {
  const practice::Hint hint =
      practice::hint_for(engine_, game_.game(), {.move_time = move_time_ / 2 + Milliseconds(1)},
                         game_.terms().colours);
  console_->say(fmt::format("Hint: {}. {}", kelso::to_text(hint.move), hint.reason));
}

void TerminalGame::show_moves() {
  console_->say(legal_moves_text(game_.game()));
}

void TerminalGame::show_score() {
  const Game& game = game_.game();
  const auto force_of = [&](Side side) {
    const int kings = count(game.position().kings(side));
    return fmt::format("{} has {}{}.", name_of(side),
                       counted(count(game.position().pieces(side)), "piece"),
                       kings == 0 ? "" : ", with " + counted(kings, "king"));
  };
  const Line best =
      practice::best_line_among(engine_, game, game.legal_moves(), {.move_time = move_time_});
  if (game.plies() > 0) console_->say("Moves: " + kelso::to_text(game.moves()));
  console_->say(fmt::format("{} {} {}", force_of(Side::Black), force_of(Side::White),
                            practice::standing_text(game.position(), best, game_.terms().colours)));
}

void TerminalGame::show_rules() {
  console_->say(rules_text(game_.terms(), game_.game().capture_rule()));
}

void TerminalGame::flip() {
  style_.at_bottom = opposite(style_.at_bottom);
  show_board();
}

void TerminalGame::undo() {
  const std::vector<Move> moves = game_.take_back();
  if (moves.empty()) return console_->say("There is no move to take back.");
  autosave();
  show_board();
  console_->say(fmt::format("Took back {}.", kelso::to_text(moves, " and ")));
}

void TerminalGame::save() {
  std::string_view name = argument_;
  if (name.size() > 2 && name.front() == '"' && name.back() == '"')
    name = name.substr(1, name.size() - 2);
  try {
    const std::filesystem::path path = path_from_text(name.empty() ? "kelso.pdn" : name);
    const bool is_new = !file_ || (!name.empty() && !same_file(path, file_->games.path()));
    std::unique_ptr<SaveFile> other = is_new ? std::make_unique<SaveFile>(path) : nullptr;
    (other ? other : file_)->games.save(game_.record());
    if (other) file_ = std::move(other);
    console_->say(fmt::format("Saved in {}.", quote(kelso::to_text(file_->games.path()))));
  } catch (const Error& error) {
    console_->say(fmt::format("The game is not saved: {}.", error.what()));
  }
}

void TerminalGame::offer_draw() {
  const std::optional<Side> engine_side = game_.terms().engine_side;
  const std::string_view other = engine_side ? "Kelso" : name_of(opposite(mover()));
  const bool accepts = engine_side
                           ? accepts_draw(engine_, game_.game(), *engine_side)
                           : console_->confirms(fmt::format("Does {} accept a draw?", other));
  if (!accepts) return console_->say(fmt::format("{} declines the draw.", other));
  game_.agree_draw();
  autosave();
}

void TerminalGame::resign() {
  game_.resign();
  autosave();
}

}  // namespace kelso::play

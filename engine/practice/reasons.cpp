#include "engine/practice/reasons.hpp"

#include <algorithm>
#include <cstdlib>
#include <span>

#include <fmt/format.h>

#include "engine/analysis/judgement.hpp"
#include "engine/analysis/shot.hpp"
#include "engine/notation/move_text.hpp"
#include "engine/play/explanations.hpp"
#include "engine/practice/motifs.hpp"

namespace kelso::practice {
namespace {

using Moves = std::span<const Move>;

// A learner can follow this much of a line on the board.
constexpr std::size_t kPliesToFollow = 10;
constexpr std::size_t kPliesOfSample = 4;

Moves at_most(Moves moves, std::size_t plies) {
  return moves.first(std::min(moves.size(), plies));
}

std::string pieces_text(int number) {
  return number == 1 ? "a piece" : fmt::format("{} pieces", number);
}

std::string squares_text(Bitboard squares) {
  std::string text;
  for (const Square square : SquaresIn(squares))
    text += fmt::format("{}{}", text.empty() ? "" : " and ", square.number());
  return text;
}

bool crowns_a_man(const Position& position, Move move) {
  return !contains(position.kings(), move.from()) &&
         contains(position.after(move).kings(), move.to());
}

// The pieces that the side to move gains in `line` and keeps, and the plies until it has them. Only
// positions with no jump pending count.
struct Gain {
  int pieces = 0;
  std::size_t plies = 0;
};

Gain lasting_gain(Position position, Moves line) {
  Gain gain;
  int balance = 0;
  for (std::size_t ply = 0; ply < std::min(line.size(), kPliesToFollow); ++ply) {
    balance += (ply % 2 == 0 ? 1 : -1) * count(line[ply].captured());
    position = position.after(line[ply]);
    if (!must_jump(position) && balance != gain.pieces) gain = {balance, ply + 1};
  }
  return gain;
}

bool has_shot(const Position& position, CaptureRule rule) {
  return std::ranges::any_of(legal_moves(position, rule), [&](Move move) {
    return analysis::shot_after(position, move, rule).has_value();
  });
}

std::string shot_text(const analysis::Shot& shot) {
  return fmt::format("a shot, giving {} and taking {}: {}", shot.given, shot.taken,
                     kelso::to_text(shot.moves));
}

// What the move does at once or by force. It is empty for a quiet move.
std::string point_of(const Game& game, Moves line, std::string_view enemy) {
  const Position& position = game.position();
  const Move move = line.front();
  const Position next = position.after(move);
  if (!has_legal_move(next)) return fmt::format("It leaves {} no move.", enemy);
  if (const auto shot = analysis::shot_after(position, move, game.capture_rule()))
    return fmt::format("It begins {}.", shot_text(*shot));
  if (move.is_jump()) {
    return fmt::format("It takes {}{}.", pieces_text(count(move.captured())),
                       crowns_a_man(position, move) ? ", and crowns" : "");
  }
  if (const Gain gain = lasting_gain(position, line); gain.pieces > 0) {
    return fmt::format("It wins {}: {}.", pieces_text(gain.pieces),
                       kelso::to_text(line.first(gain.plies)));
  }
  if (must_jump(next)) {
    const Trade trade = opening_trade(position, line);
    if (trade.plies == 0) return "";
    const std::string moves = kelso::to_text(line.first(trade.plies));
    if (trade.taken < trade.given) return fmt::format("It gives up a piece: {}.", moves);
    const bool is_ahead = count(position.mover()) > count(position.opponent());
    return fmt::format("It forces an exchange{}: {}.",
                       is_ahead ? ", which helps the side that is ahead" : "", moves);
  }
  if (const Bitboard saved = threatened_pieces(position))
    return fmt::format("It meets the threat to {}.", squares_text(saved));
  if (const Bitboard attacked = threatened_pieces(next) & ~threatened_pieces(position.passed()))
    return fmt::format("It attacks {}.", squares_text(attacked));
  if (is_blocked(next)) return fmt::format("It leaves {} no safe move.", enemy);
  if (has_shot(position.passed(), game.capture_rule()) && !has_shot(next, game.capture_rule()))
    return fmt::format("It guards against a shot by {}.", enemy);
  return crowns_a_man(position, move) ? "It gets a king." : "";
}

std::string comparison_of(const Line& best, const Line& rival) {
  const std::string_view hedge = best.certain && rival.certain ? "" : " probably";
  const bool matters = analysis::Choice{best.score, rival.score}.is_harmful();
  if (matters && rival.score <= analysis::kLostEnough && best.score >= analysis::kLevelEnough)
    return fmt::format("Every other move{} loses.", hedge);
  if (matters && best.score >= -analysis::kLostEnough && rival.score <= -analysis::kLevelEnough)
    return fmt::format("No other move wins{}.", hedge.empty() ? "" : ", as far as Kelso sees");
  if (matters) return "It is clearly better than any other move.";
  if (best.certain && best.score > kDraw) return "It makes the most progress towards the win.";
  if (best.certain && best.score < kDraw) return "Every move loses, and this one holds out well.";
  return fmt::format("{} is about as good.", kelso::to_text(rival.moves.front()));
}

}  // namespace

std::string reason_for(const Game& game, const Line& best, const std::optional<Line>& rival,
                       play::Colours colours) {
  const Position& position = game.position();
  if (!rival)
    return must_jump(position) ? "You must jump, and it is the only way." : "It is the only move.";
  const std::string_view enemy = colours.name_of(opposite(position.side_to_move()));
  std::string point = point_of(game, best.moves, enemy);
  if (point.empty()) {
    point = fmt::format("It is a quiet move, and play may go {}.",
                        kelso::to_text(at_most(best.moves, kPliesOfSample)));
  }
  return point + ' ' + comparison_of(best, *rival);
}

std::string reason_against(const Game& game, const Line& line, play::Colours colours) {
  Game after = game;
  after.play(line.moves.front());
  if (after.ending()) return play::ending_text(after, colours);
  const Position next = after.position();
  const std::string_view enemy = colours.name_of(next.side_to_move());
  const Moves answer = Moves(line.moves).subspan(1);
  if (answer.empty()) return "";
  if (const auto shot = analysis::shot_after(next, answer.front(), game.capture_rule()))
    return fmt::format("It allows {}.", shot_text(*shot));
  if (const Gain gain = lasting_gain(game.position(), line.moves); gain.pieces < 0) {
    return fmt::format("{} wins {}: {}.", enemy, pieces_text(-gain.pieces),
                       kelso::to_text(answer.first(gain.plies - 1)));
  }
  if (const Trade trade = opening_trade(next, answer); trade.taken > 0 && trade.given > 0) {
    return fmt::format("{} gets an exchange: {}.", enemy,
                       kelso::to_text(answer.first(trade.plies)));
  }
  const std::string reply = kelso::to_text(answer.front());
  if (const Bitboard attacked = threatened_pieces(next.after(answer.front())))
    return fmt::format("{} answers {}, which attacks {}.", enemy, reply, squares_text(attacked));
  Position position = next;
  for (std::size_t ply = 0; ply < std::min(answer.size(), kPliesToFollow); ++ply) {
    if (ply % 2 == 0 && crowns_a_man(position, answer[ply])) {
      return fmt::format("{} gets a man through to crown: {}.", enemy,
                         kelso::to_text(answer.first(ply + 1)));
    }
    position = position.after(answer[ply]);
  }
  if (answer.size() == 1) return fmt::format("{} answers {}.", enemy, reply);
  return fmt::format("{} answers {}, and play may go on {}.", enemy, reply,
                     kelso::to_text(at_most(answer.subspan(1), kPliesOfSample)));
}

std::string standing_text(const Position& position, const Line& best, play::Colours colours) {
  constexpr Score kDeadLevel = 5_cp;
  const Side mover = position.side_to_move();
  const std::string_view leader = colours.name_of(best.score > kDraw ? mover : opposite(mover));
  if (const auto moves = moves_to_end(best.score))
    return fmt::format("With best play, {} wins in {}.", leader, std::abs(*moves));
  if (is_decisive(best.score)) return fmt::format("With best play, {} wins.", leader);
  if (best.certain) return "With best play, it is a draw.";
  if (abs(best.score) < kDeadLevel) return "Kelso thinks that the game is level.";
  return fmt::format("Kelso thinks that {} is ahead by {:.2f} men.", leader,
                     abs(best.score).value() / 100.0);
}

}  // namespace kelso::practice

#include "engine/proof/model_play.hpp"

#include <algorithm>
#include <functional>
#include <utility>

namespace kelso::proof {
namespace {

constexpr std::uint64_t kAdviceNodes = 5000;

bool comes_back(const Game& game, Move move) {
  return game_after(game, move).occurrences() > 1;
}

// The moves to new positions, unless there is none.
MoveList onward_moves(const Game& game) {
  MoveList moves = game.legal_moves();
  moves.erase_if([&](Move move) { return comes_back(game, move); });
  return moves.empty() ? game.legal_moves() : moves;
}

}  // namespace

int lead_after_jumps(const Position& position, Side side, CaptureRule rule) {
  if (!must_jump(position))
    return count(position.pieces(side)) - count(position.pieces(opposite(side)));
  const Side mover = position.side_to_move();
  int best = -kSquareCount;
  for (const Move jump : legal_moves(position, rule))
    best = std::max(best, lead_after_jumps(position.after(jump), mover, rule));
  return side == mover ? best : -best;
}

bool ModelPlay::is_in_tables(const Game& game) const {
  return game.capture_rule() == CaptureRule::Free &&
         game.position().piece_count() <= inquiry_->solver().tablebase_pieces() &&
         adviser_->tablebase().value(game.position());
}

std::optional<Move> ModelPlay::next_move(const Game& game) {
  const MoveList moves = game.legal_moves();
  if (moves.size() == 1) return moves.front();
  const bool prover_moves = game.position().side_to_move() == prover_;
  if (goal_ == Wdl::Draw) {
    const auto trick = !prover_moves && is_in_tables(game) ? trickiest_try(game) : std::nullopt;
    return trick ? trick : holding_move(game);
  }
  if (is_in_tables(game)) {
    // The distance to the next capture or man move leaves many ties, which the search breaks.
    if (game.position().piece_count() > 4) {
      if (const std::optional<Line> line = advice(game, moves)) return line->moves.front();
    }
    const std::vector<Move> line = adviser_->tablebase().best_line(game, 1);
    if (!line.empty()) return line.front();
  }
  return prover_moves ? winning_move(game) : longest_defence(game);
}

// A king's move that the search likes may win and yet get nowhere.
std::optional<Move> ModelPlay::winning_move(const Game& game) {
  if (const std::optional<Line> line = advice(game, onward_moves(game))) {
    const Move move = line->moves.front();
    if ((is_decisive(line->score) || !game.position().is_reversible(move)) &&
        inquiry_->gets(game_after(game, move), prover_, Wdl::Win, question_nodes_) == true)
      return move;
  }
  if (inquiry_->gets(game, prover_, Wdl::Win, question_nodes_) != true) return std::nullopt;
  return inquiry_->solver().proving_move(game, Wdl::Win);
}

// For either side of a draw. The prover is content to repeat, and the other side tries on.
std::optional<Move> ModelPlay::holding_move(const Game& game) {
  const Side mover = game.position().side_to_move();
  for (const Move move : mover == prover_ ? game.legal_moves() : MoveList()) {
    if (comes_back(game, move) && inquiry_->knows(game_after(game, move), mover, Wdl::Draw))
      return move;
  }
  const std::optional<Line> line = advice(game, onward_moves(game));
  if (line && inquiry_->gets(game_after(game, line->moves.front()), mover, Wdl::Draw,
                             question_nodes_) == true)
    return line->moves.front();
  if (const auto move = inquiry_->solver().proving_move(game, Wdl::Draw)) return move;
  // In a variation, only the prover is known to hold.
  if (mover == prover_) return std::nullopt;
  return line ? line->moves.front() : longest_defence(game);
}

Move ModelPlay::longest_defence(const Game& game) {
  const MoveList moves = onward_moves(game);
  if (const std::optional<Line> line = advice(game, moves)) return line->moves.front();
  return std::ranges::max(moves, {}, [&](Move move) { return effort_after(game, move); });
}

// The sound move after which the greatest share of the replies lose.
std::optional<Move> ModelPlay::trickiest_try(const Game& game) const {
  const Tablebase& tablebase = adviser_->tablebase();
  std::optional<Move> best;
  double most = 0;
  for (const Move move : onward_moves(game)) {
    const Position next = game.position().after(move);
    if (tablebase.value(next) != Wdl::Draw) continue;
    const MoveList replies = legal_moves(next);
    const auto losing = std::ranges::count_if(
        replies, [&](Move reply) { return tablebase.value(next.after(reply)) == Wdl::Win; });
    const double share = static_cast<double>(losing) / static_cast<double>(replies.size());
    if (share <= most) continue;
    most = share;
    best = move;
  }
  return best;
}

bool ModelPlay::is_only_move(const Game& game, Move move) {
  MoveList others = game.legal_moves();
  others.erase_if([&](Move other) { return other == move; });
  const auto is_known_to_do = [&](Move other) {
    return inquiry_->knows(game_after(game, other), prover_, goal_);
  };
  const auto fails = [&](Move other) {
    return inquiry_->gets(game_after(game, other), prover_, goal_, question_nodes_) == false;
  };
  return !others.empty() && std::ranges::none_of(others, is_known_to_do) &&
         std::ranges::all_of(others, fails);
}

std::vector<Move> ModelPlay::other_defences(const Game& game, Move chosen) const {
  const auto lead_after = [&](Move move) {
    return lead_after_jumps(game.position().after(move), prover_, game.capture_rule());
  };
  const int lead = lead_after(chosen);
  std::vector<Move> defences;
  for (const Move move : game.legal_moves()) {
    if (move == chosen || lead_after(move) > lead || comes_back(game, move)) continue;
    if (goal_ == Wdl::Win || !inquiry_->knows(game_after(game, move), prover_, Wdl::Win))
      defences.push_back(move);
  }
  std::ranges::stable_sort(defences, std::greater{},
                           [&](Move move) { return effort_after(game, move); });
  return defences;
}

std::optional<Line> ModelPlay::advice(const Game& game, const MoveList& moves) {
  if (inquiry_->is_spent()) return std::nullopt;
  const SearchResult found =
      adviser_->search(game, {.nodes = kAdviceNodes, .only_moves = moves, .analysis = true});
  inquiry_->charge(found.nodes);
  return found.best_line();
}

std::uint64_t ModelPlay::effort_after(const Game& game, Move move) const {
  return inquiry_->solver().effort(game_after(game, move), prover_, goal_).value_or(0);
}

}  // namespace kelso::proof

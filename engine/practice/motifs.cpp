#include "engine/practice/motifs.hpp"

#include <algorithm>

#include "engine/analysis/shot.hpp"

namespace kelso::practice {
namespace {

constexpr int kFewestInOpening = 20;
constexpr int kMostInEnding = 8;

// The point of a move often shows a little after the last choice.
constexpr std::size_t kPliesPastSolution = 4;

bool crowns_first_king(Position position, std::span<const Move> line) {
  const Side side = position.side_to_move();
  if (position.kings(side) != 0) return false;
  for (const Move move : line) position = position.after(move);
  return position.kings(side) != 0;
}

Theme theme_of_first_move(const Position& start, std::span<const Move> line) {
  if (line.front().is_jump()) return Theme::Jump;
  const Position next = start.after(line.front());
  if (must_jump(next)) {
    const Trade trade = opening_trade(start, line);
    if (trade.taken > trade.given) return Theme::Shot;
    return trade.taken == trade.given ? Theme::Exchange : Theme::Sacrifice;
  }
  const Bitboard attacked = threatened_pieces(next) & ~threatened_pieces(start.passed());
  if (attacked == 0) return Theme::Quiet;
  return count(attacked) > 1 && legal_moves(next.passed()).size() > 1 ? Theme::Fork
                                                                      : Theme::Squeeze;
}

}  // namespace

Bitboard threatened_pieces(const Position& after_move) {
  Bitboard pieces = 0;
  for (const Move move : legal_moves(after_move.passed())) pieces |= move.captured();
  return pieces;
}

bool is_blocked(const Position& position) {
  if (position.mover() == 0 || must_jump(position) || must_jump(position.passed())) return false;
  return std::ranges::all_of(legal_moves(position),
                             [&](Move move) { return must_jump(position.after(move)); });
}

Trade opening_trade(const Position& position, std::span<const Move> line) {
  Trade trade;
  Position now = position;
  for (std::size_t ply = 0; ply < line.size(); ++ply) {
    now = now.after(line[ply]);
    const bool is_own = ply % 2 == 0;
    if (line[ply].is_jump()) {
      (is_own ? trade.taken : trade.given) += count(line[ply].captured());
      trade.plies = ply + 1;
    } else if (!must_jump(now) || (!is_own && ply > 1)) {
      break;
    }
  }
  return trade;
}

std::vector<Theme> themes_of(const Exercise& puzzle, std::span<const Move> line) {
  std::vector<Theme> themes{theme_of_first_move(puzzle.start, line)};
  const auto early = line.first(std::min(line.size(), puzzle.solution.size() + kPliesPastSolution));
  if (themes.front() == Theme::Sacrifice && crowns_first_king(puzzle.start, early))
    themes.push_back(Theme::Breakthrough);

  Position position = puzzle.start;
  for (std::size_t ply = 0; ply < early.size(); ++ply) {
    const bool is_own = ply % 2 == 0;
    if (is_own && ply < puzzle.solution.size() &&
        analysis::shot_after(position, early[ply], puzzle.rule)) {
      themes.push_back(Theme::Shot);
    }
    position = position.after(early[ply]);
    if (is_own && puzzle.goal == Wdl::Win && is_blocked(position)) themes.push_back(Theme::Block);
  }
  if (puzzle.goal == Wdl::Draw) themes.push_back(Theme::Defence);
  if (puzzle.start.piece_count() >= kFewestInOpening) themes.push_back(Theme::Opening);
  if (puzzle.start.piece_count() <= kMostInEnding) themes.push_back(Theme::Ending);
  std::ranges::sort(themes);
  themes.erase(std::ranges::unique(themes).begin(), themes.end());
  return themes;
}

}  // namespace kelso::practice

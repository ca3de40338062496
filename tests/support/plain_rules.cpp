#include "tests/support/plain_rules.hpp"

#include <algorithm>
#include <array>

namespace kelso::test {
namespace {

struct Cell {
  int row;
  int column;

  bool on_board() const { return row >= 0 && row < 8 && column >= 0 && column < 8; }
  std::string name() const { return std::to_string(4 * row + column / 2 + 1); }
  Cell operator+(Cell step) const { return {row + step.row, column + step.column}; }
};

Cell cell_of(int number) {
  const int row = (number - 1) / 4;
  return {row, 2 * ((number - 1) % 4) + (row % 2 == 0 ? 1 : 0)};
}

// Men are 'b' and 'w', kings 'B' and 'W', and an empty square is 0.
struct Grid {
  std::array<std::array<char, 8>, 8> cells{};

  char& operator[](Cell cell) { return cells[cell.row][cell.column]; }
};

bool is_black(char piece) {
  return piece == 'b' || piece == 'B';
}

std::vector<Cell> directions_of(char piece) {
  if (piece == 'b') return {{1, -1}, {1, 1}};
  if (piece == 'w') return {{-1, -1}, {-1, 1}};
  return {{1, -1}, {1, 1}, {-1, -1}, {-1, 1}};
}

char crowned_if_due(char piece, Cell cell) {
  if (piece == 'b' && cell.row == 7) return 'B';
  return piece == 'w' && cell.row == 0 ? 'W' : piece;
}

std::string fen_after_move(Grid grid, bool black_moved) {
  std::string fen = black_moved ? "W" : "B";
  for (const bool black : {false, true}) {
    fen += black ? ":B" : ":W";
    std::string separator;
    for (int number = 1; number <= 32; ++number) {
      const char piece = grid[cell_of(number)];
      if (piece == 0 || is_black(piece) != black) continue;
      fen += separator + (piece == 'B' || piece == 'W' ? "K" : "") + std::to_string(number);
      separator = ",";
    }
  }
  return fen;
}

// Returns whether the piece on `from` has a jump.
bool add_plain_jumps(Grid grid, Cell from, const std::string& text, std::vector<PlainMove>& jumps) {
  const char piece = grid[from];
  bool found = false;
  for (const Cell step : directions_of(piece)) {
    const Cell over = from + step;
    const Cell to = over + step;
    if (!to.on_board() || grid[to] != 0) continue;
    if (grid[over] == 0 || is_black(grid[over]) == is_black(piece)) continue;
    found = true;
    Grid next = grid;
    next[from] = next[over] = 0;
    next[to] = crowned_if_due(piece, to);
    const std::string longer = text + "x" + to.name();
    if (next[to] != piece || !add_plain_jumps(next, to, longer, jumps)) {
      jumps.emplace_back(longer, fen_after_move(next, is_black(piece)));
    }
  }
  return found;
}

void add_plain_steps(Grid grid, Cell from, std::vector<PlainMove>& steps) {
  const char piece = grid[from];
  for (const Cell step : directions_of(piece)) {
    const Cell to = from + step;
    if (!to.on_board() || grid[to] != 0) continue;
    Grid next = grid;
    next[from] = 0;
    next[to] = crowned_if_due(piece, to);
    steps.emplace_back(from.name() + "-" + to.name(), fen_after_move(next, is_black(piece)));
  }
}

Grid grid_of(const Position& position) {
  Grid grid;
  for (int number = 1; number <= 32; ++number) {
    const Square square = Square::from_number(number);
    if (contains(position.men(Side::Black), square)) grid[cell_of(number)] = 'b';
    if (contains(position.men(Side::White), square)) grid[cell_of(number)] = 'w';
    if (contains(position.kings(Side::Black), square)) grid[cell_of(number)] = 'B';
    if (contains(position.kings(Side::White), square)) grid[cell_of(number)] = 'W';
  }
  return grid;
}

}  // namespace

std::vector<PlainMove> plain_moves(const Position& position, CaptureRule rule) {
  Grid grid = grid_of(position);
  std::vector<PlainMove> jumps;
  std::vector<PlainMove> steps;
  for (int number = 1; number <= 32; ++number) {
    const Cell cell = cell_of(number);
    if (grid[cell] == 0 || is_black(grid[cell]) != (position.side_to_move() == Side::Black))
      continue;
    add_plain_jumps(grid, cell, cell.name(), jumps);
    if (jumps.empty()) add_plain_steps(grid, cell, steps);
  }
  if (rule == CaptureRule::MostPieces && !jumps.empty()) {
    const auto taken = [](const PlainMove& jump) { return std::ranges::count(jump.first, 'x'); };
    const auto most = taken(std::ranges::max(jumps, {}, taken));
    std::erase_if(jumps, [&](const PlainMove& jump) { return taken(jump) < most; });
  }
  std::vector<PlainMove> moves = jumps.empty() ? steps : jumps;
  std::ranges::sort(moves);
  return moves;
}

}  // namespace kelso::test

#include "bench/make/book/graph.hpp"

#include <algorithm>
#include <utility>

#include "engine/board/move_generation.hpp"

namespace kelso::book {
namespace {

// Until it has been searched, the next best move is taken to be this much worse than the last one.
constexpr Score kUsualGap = 6_cp;

Score as_estimate(Score score) {
  return std::clamp(score, -kMaxEstimate, kMaxEstimate);
}

}  // namespace

Graph::Graph(Entries book) : book_(std::move(book)) {
  for (const auto& [position, entry] : book_) {
    for (const ListedMove& listed : entry.moves) link(position, listed.move);
  }
}

MoveList Graph::moves_to_search(const Position& position) const {
  MoveList moves = leaf_moves(position);
  const MoveList unlisted = unlisted_moves(position);
  moves.erase_if([&](Move move) { return !unlisted.contains(move); });
  return moves;
}

void Graph::record(const Position& position, const std::optional<Line>& found,
                   std::uint32_t nodes) {
  Entry& entry = book_.try_emplace(position, Entry{.nodes = nodes}).first->second;
  if (found) entry.nodes = std::min(entry.nodes, nodes);
  const auto list = [&](Move move, Score score) {
    entry.moves.push_back({move, score, value_after(book_, position, move).value_or(score)});
    link(position, move);
  };
  // Another thread may have listed the move meanwhile.
  if (found && unlisted_moves(position).contains(found->moves.front())) {
    // The search before this one saw the move too, and preferred another.
    const Score ceiling = entry.others ? *entry.others + kUsualGap : kMaxEstimate;
    const Score score = as_estimate(std::min(found->score, ceiling));
    list(found->moves.front(), score);
    entry.others = as_estimate(score - kUsualGap);
  }
  for (const Move move : unlisted_moves(position)) {
    if (const std::optional<Score> value = value_after(book_, position, move)) list(move, *value);
  }
  if (unlisted_moves(position).empty()) entry.others.reset();
  back_up(position);
}

bool Graph::is_settled(const Position& position) const {
  return has_good_move(book_, position) &&
         moves_to_search(position).size() == unlisted_moves(position).size();
}

MoveList Graph::leaf_moves(const Position& position) const {
  MoveList moves = legal_moves(position);
  moves.erase_if([&](Move move) { return value_after(book_, position, move).has_value(); });
  return moves;
}

void Graph::rescore(const Position& position, std::span<const Line> found, std::uint32_t nodes) {
  Entry& entry = book_.at(position);
  const MoveList leaves = leaf_moves(position);
  for (const Move move : leaves) unlink(position, move);
  std::erase_if(entry.moves,
                [&](const ListedMove& listed) { return leaves.contains(listed.move); });
  entry.others.reset();
  entry.nodes = nodes;
  if (found.empty()) record(position, std::nullopt, nodes);
  for (const Line& line : found) record(position, line, nodes);
}

std::uint32_t Graph::searches_spent_on(const Position& opening, std::uint16_t width) const {
  const auto found = book_.find(opening);
  if (found == book_.end()) return 0;
  const Entry& entry = found->second;
  return entry.width == width || entry.width == 0 ? entry.searches : 0;
}

void Graph::count_search(const Position& opening, std::uint16_t width) {
  Entry& entry = book_.at(opening);
  entry.searches = searches_spent_on(opening, width) + 1;
  entry.width = width;
}

MoveList Graph::unlisted_moves(const Position& position) const {
  MoveList moves = legal_moves(position);
  if (const auto found = book_.find(position); found != book_.end()) {
    for (const ListedMove& listed : found->second.moves) {
      moves.erase_if([&](Move move) { return move == listed.move; });
    }
  }
  return moves;
}

void Graph::link(const Position& position, Move move) {
  if (const std::optional<Junction> next = junction_after(position, move)) {
    ways_to_[next->position].push_back({position, move});
  }
}

void Graph::unlink(const Position& position, Move move) {
  if (const std::optional<Junction> next = junction_after(position, move)) {
    std::erase_if(ways_to_[next->position],
                  [&](const Link& way) { return way.position == position && way.move == move; });
  }
}

void Graph::back_up(const Position& position) {
  const auto ways = ways_to_.find(position);
  if (ways == ways_to_.end()) return;
  for (const auto& [parent, move] : ways->second) {
    Entry& entry = book_.at(parent);
    const Score before = entry.value();
    ListedMove& listed = *std::ranges::find(entry.moves, move, &ListedMove::move);
    listed.value = *value_after(book_, parent, move);
    if (entry.value() != before) back_up(parent);
  }
}

}  // namespace kelso::book

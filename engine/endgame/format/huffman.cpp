#include "engine/endgame/format/huffman.hpp"

#include <algorithm>
#include <queue>
#include <utility>

namespace kelso::endgame {
namespace {

std::vector<int> unlimited_lengths(const std::vector<std::uint64_t>& counts) {
  using Tree = std::pair<std::uint64_t, std::size_t>;  // Its count and its root node.
  std::priority_queue<Tree, std::vector<Tree>, std::greater<>> trees;
  for (std::size_t leaf = 0; leaf < counts.size(); ++leaf) trees.emplace(counts[leaf], leaf);
  std::vector<std::size_t> parent(2 * counts.size() - 1);
  for (std::size_t node = counts.size(); node < parent.size(); ++node) {
    std::uint64_t count = 0;
    for (int child = 0; child < 2; ++child, trees.pop()) {
      count += trees.top().first;
      parent[trees.top().second] = node;
    }
    trees.emplace(count, node);
  }
  std::vector<int> depth(parent.size());
  for (std::size_t node = parent.size() - 1; node-- > 0;) depth[node] = depth[parent[node]] + 1;
  depth.resize(counts.size());
  return depth;
}

}  // namespace

std::vector<int> huffman_lengths(std::vector<std::uint64_t> counts, int max_bits) {
  // Raising the rarest counts shortens the longest codes, and costs the common ones little.
  for (std::uint64_t least = 1;; least += least / 4 + 1) {
    for (std::uint64_t& count : counts) count = std::max(count, least);
    std::vector<int> lengths = unlimited_lengths(counts);
    if (std::ranges::max(lengths) <= max_bits) return lengths;
  }
}

}  // namespace kelso::endgame

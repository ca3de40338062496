#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "engine/proof/node_table.hpp"

namespace kelso::proof {

/// The stack of Tarjan's algorithm, with a hash index: the positions of the current line, and
/// those that hold if one of them does.
class Assumptions {
 public:
  struct Item {
    NodeKey key;
    float number;
    std::uint32_t older;  ///< The next in its hash chain.
  };

  std::uint32_t size() const { return static_cast<std::uint32_t>(items_.size()); }
  std::size_t bytes() const { return items_.size() * sizeof(Item) + heads_.size() * sizeof kNone; }
  const Item& operator[](std::uint32_t index) const { return items_[index]; }

  std::optional<std::uint32_t> find(const NodeKey& key) const {
    std::uint32_t index = heads_[chain_of(key)];
    while (index != kNone && items_[index].key != key) index = items_[index].older;
    return index == kNone ? std::nullopt : std::optional(index);
  }

  void push(const NodeKey& key, float number) {
    items_.push_back({key, number, kNone});
    if (2 * items_.size() <= heads_.size()) return link(size() - 1);
    heads_.assign(2 * heads_.size(), kNone);
    for (std::uint32_t index = 0; index < size(); ++index) link(index);
  }

  Item pop() {
    const Item item = items_.back();
    items_.pop_back();
    heads_[chain_of(item.key)] = item.older;
    return item;
  }

 private:
  static constexpr std::uint32_t kNone = UINT32_MAX;

  std::size_t chain_of(const NodeKey& key) const { return key.hash() & (heads_.size() - 1); }
  void link(std::uint32_t index) {
    std::uint32_t& head = heads_[chain_of(items_[index].key)];
    items_[index].older = head;
    head = index;
  }

  std::vector<Item> items_;
  std::vector<std::uint32_t> heads_ = std::vector<std::uint32_t>(1024, kNone);
};

}  // namespace kelso::proof

#pragma once

#include <bitset>
#include <cstddef>
#include <cstdint>

#include "engine/games/query/game_query.hpp"

namespace kelso {

/// A Bloom filter of a game's positions in one cache line, which rules out most games without
/// playing through them.
class PositionFilter {
 public:
  PositionFilter() = default;

  explicit PositionFilter(const GameOutline& game) {
    Position position = game.start;
    add(position.key());
    for (const Move move : game.moves) {
      position = position.after(move);
      add(position.key());
    }
  }

  bool may_have(Key key) const { return bits_[place(key, 0)] && bits_[place(key, 1)]; }

 private:
  static constexpr int kPlaceBits = 9;

  static std::size_t place(Key key, int which) {
    const std::uint64_t rest = static_cast<std::uint64_t>(key) << kPlaceBits * which;
    return static_cast<std::size_t>(rest >> (64 - kPlaceBits));
  }

  void add(Key key) { bits_.set(place(key, 0)).set(place(key, 1)); }

  std::bitset<1 << kPlaceBits> bits_;
};

}  // namespace kelso

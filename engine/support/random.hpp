#pragma once

#include <cassert>
#include <cstdint>
#include <iterator>
#include <random>
#include <utility>

namespace kelso {

/// Seeded random choices that are the same with every compiler, which the standard library's
/// distributions and std::shuffle are not.
class Random {
 public:
  explicit Random(std::uint64_t seed) : generator_(seed) {}

  std::uint64_t bits() { return generator_(); }

  /// A number from 0 to `count` - 1.
  template <class Integer>
  Integer below(Integer count) {
    assert(count > 0);
    return static_cast<Integer>(bits() % static_cast<std::uint64_t>(count));
  }

  /// A number in [0, 1).
  double fraction() { return static_cast<double>(bits() >> 11) * 0x1p-53; }

  template <class List>
  auto pick(const List& list) {
    return list[below(std::size(list))];
  }

  template <class List>
  void shuffle(List& list) {
    for (auto left = std::size(list); left > 1; --left) {
      std::swap(list[left - 1], list[below(left)]);
    }
  }

 private:
  std::mt19937_64 generator_;
};

}  // namespace kelso

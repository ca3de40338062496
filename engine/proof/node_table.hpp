#pragma once

#include <atomic>
#include <cstdint>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/platform/memory.hpp"
#include "engine/proof/claim.hpp"

namespace kelso::proof {

/// A claim in a position, whole: no two share one, so no collision can prove anything.
struct NodeKey {
  static constexpr std::uint32_t kNearRepetition = 8;

  std::uint32_t black = 0;
  std::uint32_t white = 0;
  std::uint32_t kings = 0;
  std::uint32_t tag = 0;  ///< Four bits: the mover, the prover, the goal, and near_repetition.

  static NodeKey of(const Place& place, Claim claim) {
    const Position& position = place.position;
    return {pack_squares(position.pieces(Side::Black)), pack_squares(position.pieces(Side::White)),
            pack_squares(position.kings()),
            static_cast<std::uint32_t>(position.side_to_move()) |
                static_cast<std::uint32_t>(claim.prover) << 1 | (claim.is_win() ? 4U : 0U) |
                (place.near_repetition ? kNearRepetition : 0U)};
  }

  bool is_board() const { return (black & white) == 0 && (kings & ~(black | white)) == 0; }

  std::uint32_t hash() const {
    const std::uint64_t mix = (std::uint64_t{black} << 32 | white) * 0xD1B54A32D192ED03 +
                              (std::uint64_t{tag} << 32 | kings) * 0xA24BAED4963EE407;
    return static_cast<std::uint32_t>((mix ^ mix >> 32) * 0x9FB21C651E98DF25 >> 32);
  }

  friend bool operator==(const NodeKey&, const NodeKey&) = default;
};

/// The solver's transposition table, which all its threads share. A proof that took work is never
/// replaced, so a strategy can always be read back. Proof numbers make way for each other.
class NodeTable {
 public:
  NodeTable(std::size_t bytes, bool is_shared);

  void prefetch(const NodeKey& key) const { __builtin_prefetch(&buckets_[home_of(key)]); }
  std::optional<Standing> find(const NodeKey& key) const;

  /// Keeps the better of the old and the new proof. Returns false if it has no room for a proof.
  bool store(const NodeKey& key, Standing standing);

  std::uint64_t proofs() const { return proofs_.load(std::memory_order_relaxed); }

  /// The most proofs that leave the search room to work.
  std::uint64_t capacity() const { return buckets_.size() * kBucketSize / 4 * 3; }

  /// Held by a thread while it fills the room that it has seen for many proofs.
  std::mutex& set_mutex() { return set_mutex_; }

  void use_huge_pages() { block_.use_huge_pages(); }

  /// Drops what is known of places near a repetition. No other thread may be using the table.
  void forget_repetitions();

  /// Appends the entries that took work.
  void write(std::string& bytes) const;

  /// Adds what write() wrote. Throws an Error if it is malformed or does not fit.
  void read(std::string_view bytes);

 private:
  static constexpr std::size_t kBucketSize = 4;

  // A NodeKey, whose tag has the Standing above it.
  struct Entry {
    NodeKey bits;

    static Entry of(const NodeKey& key, Standing standing);
    NodeKey key() const { return {bits.black, bits.white, bits.kings, bits.tag & 15}; }
    Standing standing() const;
    bool is_lasting() const;
    int worth() const;
  };
  struct alignas(64) Bucket {
    std::array<Entry, kBucketSize> entries;
  };
  class Guard;

  std::size_t home_of(const NodeKey& key) const {
    return static_cast<std::size_t>(std::uint64_t{key.hash()} * buckets_.size() >> 32);
  }
  std::size_t next_to(std::size_t index) const {
    return index + 1 == buckets_.size() ? 0 : index + 1;
  }

  LargeBlock block_;
  std::span<Bucket> buckets_;
  mutable std::vector<std::atomic<bool>> locks_;  // None for one thread.
  std::atomic<std::uint64_t> proofs_ = 0;
  std::mutex set_mutex_;
};

}  // namespace kelso::proof

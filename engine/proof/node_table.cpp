// A bucket that is full of lasting entries overflows into the next. They never leave, so a key is
// always at or before the first bucket that has any other entry.

#include "engine/proof/node_table.hpp"

#include <algorithm>
#include <thread>

#include "engine/support/sealed_file.hpp"

namespace kelso::proof {

class NodeTable::Guard {
 public:
  Guard(const NodeTable& table, std::size_t bucket)
      : lock_(table.locks_.empty() ? nullptr : &table.locks_[bucket % kLocks]) {
    while (lock_ != nullptr && lock_->exchange(true, std::memory_order_acquire)) {
      std::this_thread::yield();
    }
  }
  Guard(const Guard&) = delete;
  Guard& operator=(const Guard&) = delete;
  ~Guard() {
    if (lock_ != nullptr) lock_->store(false, std::memory_order_release);
  }

  static constexpr std::size_t kLocks = std::size_t{1} << 16;

 private:
  std::atomic<bool>* lock_;
};

// Above the tag are 7 bits of plies, 5 of work, and 16 of the number in 256ths.
NodeTable::Entry NodeTable::Entry::of(const NodeKey& key, Standing standing) {
  Entry entry{key};
  entry.bits.tag |= std::uint32_t{standing.plies} << 4 | std::uint32_t{standing.work} << 11 |
                    static_cast<std::uint32_t>(standing.number * 256) << 16;
  return entry;
}

Standing NodeTable::Entry::standing() const {
  return {static_cast<float>(bits.tag >> 16) / 256, static_cast<std::uint8_t>(bits.tag >> 4 & 127),
          static_cast<std::uint8_t>(bits.tag >> 11 & 31)};
}

bool NodeTable::Entry::is_lasting() const {
  return standing().plies != Standing::kUnproved && standing().work > 0;
}

int NodeTable::Entry::worth() const {
  if ((bits.black | bits.white) == 0) return -1;
  return is_lasting() ? 32 : standing().work;
}

NodeTable::NodeTable(std::size_t bytes, bool is_shared)
    : block_(bytes), buckets_(block_.as<Bucket>()), locks_(is_shared ? Guard::kLocks : 0) {}

std::optional<Standing> NodeTable::find(const NodeKey& key) const {
  for (std::size_t index = home_of(key);; index = next_to(index)) {
    const Guard guard(*this, index);
    const auto& entries = buckets_[index].entries;
    for (const Entry& entry : entries) {
      if (entry.key() == key) return entry.standing();
    }
    if (!std::ranges::all_of(entries, &Entry::is_lasting)) return std::nullopt;
  }
}

bool NodeTable::store(const NodeKey& key, Standing standing) {
  for (std::size_t index = home_of(key);; index = next_to(index)) {
    const Guard guard(*this, index);
    auto& entries = buckets_[index].entries;
    auto slot = std::ranges::find(entries, key, &Entry::key);
    if (slot == entries.end()) {
      slot = std::ranges::min_element(entries, {}, &Entry::worth);
      if (slot->is_lasting()) continue;
    } else {
      standing.plies = std::min(standing.plies, slot->standing().plies);
      standing.work = std::max(standing.work, slot->standing().work);
    }
    const Entry entry = Entry::of(key, standing);
    if (entry.is_lasting() && !slot->is_lasting()) {
      // Threads may overshoot the capacity, but never so far that a look-up has nowhere to end.
      if (proofs() >= capacity() + capacity() / 4) return false;
      proofs_.fetch_add(1, std::memory_order_relaxed);
    }
    *slot = entry;
    return true;
  }
}

// An entry that leaves could cut others off from their buckets, so it becomes one of no position.
void NodeTable::forget_repetitions() {
  for (Bucket& bucket : buckets_) {
    for (Entry& entry : bucket.entries) {
      if ((entry.bits.tag & NodeKey::kNearRepetition) != 0)
        entry.bits.black = entry.bits.white = ~0U;
    }
  }
}

void NodeTable::write(std::string& bytes) const {
  for (const Bucket& bucket : buckets_) {
    for (const Entry& entry : bucket.entries) {
      if (entry.worth() > 0 && entry.bits.is_board()) append_bytes(bytes, entry);
    }
  }
}

void NodeTable::read(std::string_view bytes) {
  while (!bytes.empty()) {
    Entry entry;
    take_bytes(bytes, entry);
    const Standing standing = entry.standing();
    const bool is_sound = entry.worth() > 0 && entry.bits.is_board() &&
                          standing.number <= kHopeless &&
                          (standing.plies <= kQuietPlyLimit || !entry.is_lasting());
    if (!is_sound) throw Error(ErrorKind::Damaged, "it has a malformed position");
    if (!store(entry.key(), standing)) {
      throw Error(ErrorKind::Resources, "its proofs need a larger hash");
    }
  }
}

}  // namespace kelso::proof

#include "engine/search/transposition_table.hpp"

namespace kelso {

void TranspositionTable::clear() {
  memory_.clear();
  generation_ = 0;
}

int TranspositionTable::permille_full() const {
  int used = 0;
  for (const Bucket& bucket : buckets_.first(250)) {
    for (const Slot& slot : bucket.slots) {
      const Entry entry = slot.load(std::memory_order_relaxed);
      used += static_cast<int>(entry.depth() > 0 && entry.generation() == generation_);
    }
  }
  return used;
}

}  // namespace kelso

#include "engine/endgame/format/packed_array.hpp"

#include <algorithm>
#include <utility>

#include "engine/endgame/format/bytes.hpp"

namespace kelso::endgame {

std::optional<PackedArray::Decoder> PackedArray::read_decoder() const {
  std::string_view rest = bytes_;
  bool fits = true;
  const auto take = [&](std::uint64_t size) {
    fits = fits && size <= rest.size();
    const std::string_view part = rest.substr(0, fits ? static_cast<std::size_t>(size) : 0);
    rest.remove_prefix(part.size());
    return part;
  };
  const std::string_view head = take(sizeof(PackedHeader));
  if (!fits || !file_.check(head)) return std::nullopt;
  const auto header = load<PackedHeader>(head, 0);
  if (header.span_bits > kMaxSpanBits || header.symbols == 0) return std::nullopt;

  Decoder decoder{.span_bits = header.span_bits};
  const std::string_view symbols = take(header.symbols * sizeof(RunSymbol));
  decoder.starts = take((((size_ - 1) >> header.span_bits) + 2) * sizeof(std::uint32_t));
  decoder.codes = rest;
  if (!fits || !file_.check(symbols) || rest.size() < kCodePadding) return std::nullopt;

  std::vector<RunSymbol> listed;
  int contexts = 1;
  for (std::size_t at = 0; at < symbols.size(); at += sizeof(RunSymbol)) {
    const RunSymbol symbol = listed.emplace_back(load<RunSymbol>(symbols, at));
    if (symbol.code_bits() == 0 || symbol.code_bits() > kMaxCodeBits) return std::nullopt;
    if (symbol.value > max_value_ && symbol.value < kValueBefore) return std::nullopt;
    decoder.code_bits = std::max(decoder.code_bits, symbol.code_bits());
    contexts = std::max(contexts, symbol.next_context() + 1);
  }
  const std::size_t entries = std::size_t{1} << decoder.code_bits;
  decoder.by_code.reserve(contexts * entries);
  for (const RunSymbol symbol : listed) {
    if (decoder.by_code.size() >= kMaxContexts * entries) return std::nullopt;
    decoder.by_code.insert(decoder.by_code.end(), entries >> symbol.code_bits(), symbol);
  }
  if (decoder.by_code.size() % entries != 0 || decoder.by_code.size() < contexts * entries)
    return std::nullopt;
  return decoder;
}

bool PackedArray::prepare() const {
  const std::scoped_lock lock(preparing_);
  if (ready_ || file_.is_damaged()) return ready_;
  if (std::optional<Decoder> decoder = read_decoder()) {
    decoder_ = std::move(*decoder);
    ready_ = true;
  } else {
    file_.mark_damaged();
  }
  return ready_;
}

// Calls `visit(value, length)` for each run until it returns true. Returns whether it did.
template <class Visit>
bool PackedArray::read_block(Index block, Visit visit) const {
  struct Extent {
    std::uint32_t start;
    std::uint32_t end;
  };
  const std::string_view entry(decoder_.starts.data() + 4 * block, sizeof(Extent));
  if (!file_.check(entry)) return false;
  const auto [start, end] = load<Extent>(entry, 0);
  const std::string_view codes = decoder_.codes;
  if (start < end && end <= codes.size() - kCodePadding &&
      file_.check({codes.data() + start, end - start})) {
    const RunSymbol* const by_code = decoder_.by_code.data();
    const int unused_bits = 64 - decoder_.code_bits;
    const RunSymbol* in_context = by_code;
    RecentValues values;
    for (Index bit = Index{start} * 8; bit < Index{end} * 8;) {
      // One load has at least 57 bits, which is four codes.
      std::uint64_t window =
          __builtin_bswap64(load<std::uint64_t>(codes, static_cast<std::size_t>(bit / 8)))
          << bit % 8;
      for (int code = 0; code < 4; ++code) {
        const RunSymbol& symbol = in_context[window >> unused_bits];
        values.take(symbol.value);
        if (visit(values.current(), symbol.last + 1)) return true;
        window <<= symbol.code_bits();
        bit += symbol.code_bits();
        in_context = by_code + (symbol.next_context() << (64 - unused_bits));
      }
    }
  }
  file_.mark_damaged();
  return false;
}

int PackedArray::value_or_negative(Index index) const {
  if (!ready_.load(std::memory_order_acquire) && !prepare()) return -1;
  int left = static_cast<int>(index & ((Index{1} << decoder_.span_bits) - 1));
  int found = 0;
  const bool sound = read_block(index >> decoder_.span_bits, [&](int value, int length) {
    found = value;
    left -= length;
    return left < 0;
  });
  if (!sound) return -1;
  file_.mark_read();
  return found;
}

// Calls `visit(value, first, end)` for each run, in order. Returns whether the array is sound.
template <class Visit>
bool PackedArray::for_each_run(Visit visit) const {
  if (!prepare()) return false;
  for (Index block = 0, at = 0; at < size_; ++block) {
    const Index block_end = std::min(size_, (block + 1) << decoder_.span_bits);
    const bool sound = read_block(block, [&](int value, int length) {
      const Index end = std::min(block_end, at + length);
      visit(value, std::exchange(at, end), end);
      return at == block_end;
    });
    if (!sound) return false;
  }
  file_.mark_read();
  return true;
}

std::optional<std::vector<std::uint8_t>> PackedArray::unpack() const {
  std::vector<std::uint8_t> values;
  values.reserve(size_in_memory(size_));
  const bool sound = for_each_run([&](int value, Index /*first*/, Index end) {
    values.resize(size_in_memory(end), static_cast<std::uint8_t>(value));
  });
  return sound ? std::optional(std::move(values)) : std::nullopt;
}

std::vector<Index> PackedArray::find_all_but(int usual) const {
  std::vector<Index> found;
  for_each_run([&](int value, Index first, Index end) {
    for (; value != usual && first < end; ++first) found.push_back(first);
  });
  return found;
}

bool PackedArray::is_loaded(Index index) const {
  if (!ready_.load(std::memory_order_acquire)) return false;
  const auto entry = static_cast<std::size_t>(4 * (index >> decoder_.span_bits));
  if (!file_.is_checked(&decoder_.starts[entry])) return false;
  const auto start = load<std::uint32_t>(decoder_.starts, entry);
  return start < decoder_.codes.size() && file_.is_checked(&decoder_.codes[start]);
}

}  // namespace kelso::endgame

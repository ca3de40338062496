#include "engine/endgame/format/run_alphabet.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

#include "engine/endgame/format/huffman.hpp"

namespace kelso::endgame {
namespace {

// These are always kept, since any run can be spelt with them.
bool is_essential(RunSymbol symbol) {
  return symbol.last == 0 || (symbol.value == kSameValue && std::has_single_bit(symbol.last + 1U));
}

}  // namespace

RunAlphabet::RunAlphabet(std::vector<RunSymbol> symbols) : symbols_(std::move(symbols)) {
  std::ranges::stable_sort(symbols_, {}, [](RunSymbol symbol) { return symbol.code_bits(); });
  std::uint32_t next_code = 0;  // With kMaxCodeBits bits.
  for (const RunSymbol symbol : symbols_) {
    choices_[symbol.value].push_back(
        {symbol.last + 1, symbol.code_bits(), static_cast<int>(codes_.size())});
    codes_.push_back(next_code >> (kMaxCodeBits - symbol.code_bits()));
    next_code += 1U << (kMaxCodeBits - symbol.code_bits());
  }
  for (std::vector<Choice>& choices : choices_) std::ranges::sort(choices, {}, &Choice::length);
}

int RunAlphabet::choose(std::uint8_t value, int shortest, int longest) const {
  const std::vector<Choice>& choices = choices_[value];
  auto next = std::ranges::lower_bound(choices, shortest, {}, &Choice::length);
  if (next == choices.end() || next->length > longest) return std::prev(next)->symbol;
  const Choice* best = &*next;
  for (; next != choices.end() && next->length <= longest; ++next) {
    if (next->code_bits <= best->code_bits) best = &*next;
  }
  return best->symbol;
}

RunAlphabet RunAlphabet::fitted_to(std::span<const std::uint64_t> uses, int max_code_bits) const {
  // A symbol this rare would take more of the code space than it repays.
  const std::uint64_t too_few =
      std::max<std::uint64_t>(2, std::reduce(uses.begin(), uses.end()) >> max_code_bits);
  std::vector<RunSymbol> kept;
  std::vector<std::uint64_t> counts;
  for (std::size_t at = 0; at < symbols_.size(); ++at) {
    if (uses[at] <= too_few && !is_essential(symbols_[at])) continue;
    kept.push_back(symbols_[at]);
    counts.push_back(uses[at]);
  }
  const int max_bits = std::max(max_code_bits, 64 - std::countl_zero(std::uint64_t{kept.size()}));
  const std::vector<int> lengths = huffman_lengths(counts, max_bits);
  for (std::size_t at = 0; at < kept.size(); ++at) {
    kept[at].bits_and_context = RunSymbol::packed(lengths[at], kept[at].next_context());
  }
  return RunAlphabet(std::move(kept));
}

}  // namespace kelso::endgame

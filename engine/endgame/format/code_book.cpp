#include "engine/endgame/format/code_book.hpp"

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

// Every length with at most five significant bits. The guessed costs favour round lengths, so
// that the runs with a wide choice agree on a few.
std::vector<RunSymbol> candidate_symbols(CodeBook::Limits limits) {
  std::vector<std::uint8_t> values(limits.max_value + 1);
  std::iota(values.begin(), values.end(), 0);
  values.insert(values.end(), {kValueBefore, kSameValue});
  std::vector<RunSymbol> symbols;
  for (unsigned length = 1; std::cmp_less_equal(length, limits.span);
       length += std::max(1U, std::bit_floor(length) / 16)) {
    const auto cost = static_cast<std::uint8_t>(std::bit_width(length >> std::countr_zero(length)));
    for (const std::uint8_t value : values) {
      symbols.push_back({cost, value, static_cast<std::uint16_t>(length - 1)});
    }
  }
  return symbols;
}

}  // namespace

CodeBook::CodeBook(std::vector<RunSymbol> symbols, Limits limits)
    : limits_(limits), symbols_(std::move(symbols)) {
  std::ranges::stable_sort(symbols_, {}, &RunSymbol::code_bits);
  std::uint32_t next_code = 0;  // With kMaxCodeBits bits.
  for (const RunSymbol symbol : symbols_) {
    choices_[symbol.value].push_back(
        {symbol.last + 1, symbol.code_bits, static_cast<int>(codes_.size())});
    codes_.push_back(next_code >> (kMaxCodeBits - symbol.code_bits));
    next_code += 1U << (kMaxCodeBits - symbol.code_bits);
  }
  for (std::vector<Choice>& choices : choices_) std::ranges::sort(choices, {}, &Choice::length);
}

CodeBook CodeBook::learn(const std::vector<std::vector<Run>>& samples, Limits limits) {
  constexpr int kRounds = 4;
  CodeBook book(candidate_symbols(limits), limits);
  for (int round = 0; round < kRounds; ++round) book = book.refined(samples);
  return book;
}

CodeBook CodeBook::refined(const std::vector<std::vector<Run>>& samples) const {
  std::vector<int> spelling;
  for (const std::vector<Run>& runs : samples) spell(runs, spelling);
  std::vector<std::uint64_t> uses(symbols_.size());
  for (const int symbol : spelling) ++uses[symbol];

  // A symbol this rare would take more of the code space than it repays.
  const std::uint64_t too_few =
      std::max<std::uint64_t>(2, spelling.size() >> limits_.max_code_bits);
  std::vector<RunSymbol> kept;
  std::vector<std::uint64_t> counts;
  for (std::size_t at = 0; at < symbols_.size(); ++at) {
    if (uses[at] <= too_few && !is_essential(symbols_[at])) continue;
    kept.push_back(symbols_[at]);
    counts.push_back(uses[at]);
  }
  const int max_bits =
      std::max(limits_.max_code_bits, 64 - std::countl_zero(std::uint64_t{kept.size()}));
  const std::vector<int> lengths = huffman_lengths(counts, max_bits);
  for (std::size_t at = 0; at < kept.size(); ++at) {
    kept[at].code_bits = static_cast<std::uint8_t>(lengths[at]);
  }
  return {std::move(kept), limits_};
}

// The cheapest symbol with a length in the range, or else the longest that falls short of it.
const CodeBook::Choice* CodeBook::choose(std::uint8_t value, int shortest, int longest) const {
  const std::vector<Choice>& choices = choices_[value];
  auto next = std::ranges::lower_bound(choices, shortest, {}, &Choice::length);
  if (next == choices.end() || next->length > longest) return &*std::prev(next);
  const Choice* best = &*next;
  for (; next != choices.end() && next->length <= longest; ++next) {
    if (next->code_bits <= best->code_bits) best = &*next;
  }
  return best;
}

void CodeBook::spell(std::span<const Run> runs, std::vector<int>& spelling) const {
  RecentValues recent;
  int covered = 0;
  for (std::size_t at = 0; at == 0 || at < runs.size(); ++at) {
    // The last run must reach the end of the block, and may overshoot.
    const bool is_last = at + 1 >= runs.size();
    const int end = is_last ? limits_.span : runs[at].last + 1;
    const int latest_end = is_last ? 2 * limits_.span : runs[at + 1].first;
    const int value = runs.empty() ? recent.current() : runs[at].value;
    while (covered < end) {
      auto named = static_cast<std::uint8_t>(value);
      if (value == recent.before()) named = kValueBefore;
      if (value == recent.current()) named = kSameValue;
      const Choice* choice = choose(named, end - covered, latest_end - covered);
      spelling.push_back(choice->symbol);
      recent.take(named);
      covered += choice->length;
    }
  }
}

}  // namespace kelso::endgame

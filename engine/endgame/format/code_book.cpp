#include "engine/endgame/format/code_book.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

#include "engine/endgame/wdl.hpp"

namespace kelso::endgame {
namespace {

// What best predicts a run of wins, draws or losses is the run before: its value, its length and,
// for draws, which of the others came last.
int context_after(int context, std::uint8_t value, unsigned length) {
  enum Kind : std::uint8_t { DrawsAfterWins, DrawsAfterLosses, Losses, Wins };
  constexpr std::array kLongest{3U, 12U, 28U};  // Of each class of lengths but the last.
  constexpr int kLengthClasses = kLongest.size() + 1;
  auto kind = static_cast<Kind>(context / kLengthClasses);
  if (value != kSameValue) {
    const Kind draws = kind == Losses ? DrawsAfterLosses : DrawsAfterWins;
    kind = std::array{Losses, draws, Wins}.at(value);
  }
  const auto length_class =
      std::ranges::count_if(kLongest, [&](unsigned of) { return length > of; });
  return kind * kLengthClasses + static_cast<int>(length_class);
}

// Every length with at most five significant bits. The guessed costs favour round lengths, so
// that the runs with a wide choice agree on a few.
RunAlphabet first_guess(CodeBook::Limits limits, int context) {
  std::vector<std::uint8_t> values(limits.max_value + 1);
  std::iota(values.begin(), values.end(), 0);
  if (!limits.uses_contexts) values.push_back(kValueBefore);
  values.push_back(kSameValue);
  std::vector<RunSymbol> symbols;
  for (unsigned length = 1; std::cmp_less_equal(length, limits.span);
       length += std::max(1U, std::bit_floor(length) / 16)) {
    const auto cost = static_cast<int>(std::bit_width(length >> std::countr_zero(length)));
    for (const std::uint8_t value : values) {
      const int next = limits.uses_contexts ? context_after(context, value, length) : 0;
      symbols.push_back(
          {RunSymbol::packed(cost, next), value, static_cast<std::uint16_t>(length - 1)});
    }
  }
  return RunAlphabet(std::move(symbols));
}

}  // namespace

CodeBook::CodeBook(const std::vector<std::vector<Run>>& samples, Limits limits) : limits_(limits) {
  constexpr int kRounds = 4;
  const int contexts = limits.uses_contexts ? kMaxContexts : 1;
  alphabets_.reserve(contexts);
  for (int context = 0; context < contexts; ++context) {
    alphabets_.push_back(first_guess(limits, context));
  }
  for (int round = 0; round < kRounds; ++round) refine(samples);
}

void CodeBook::refine(const std::vector<std::vector<Run>>& samples) {
  std::vector<Letter> spelling;
  for (const std::vector<Run>& runs : samples) spell(runs, spelling);
  std::vector<std::vector<std::uint64_t>> uses;
  uses.reserve(alphabets_.size());
  for (const RunAlphabet& alphabet : alphabets_) uses.emplace_back(alphabet.symbols().size());
  for (const auto [context, symbol] : spelling) ++uses[context][symbol];
  for (std::size_t context = 0; context < alphabets_.size(); ++context) {
    alphabets_[context] = alphabets_[context].fitted_to(uses[context], limits_.max_code_bits);
  }
}

void CodeBook::spell(std::span<const Run> runs, std::vector<Letter>& spelling) const {
  RecentValues recent;
  int context = 0;
  int covered = 0;
  for (std::size_t at = 0; at == 0 || at < runs.size(); ++at) {
    // The last run must reach the end of the block, and may overshoot.
    const bool is_last = at + 1 >= runs.size();
    const int end = is_last ? limits_.span : runs[at].last + 1;
    const int latest_end = is_last ? 2 * limits_.span : runs[at + 1].first;
    const int value = runs.empty() ? recent.current() : runs[at].value;
    while (covered < end) {
      auto named = static_cast<std::uint8_t>(value);
      if (value == recent.before() && !limits_.uses_contexts) named = kValueBefore;
      if (value == recent.current()) named = kSameValue;
      const RunAlphabet& alphabet = alphabets_[context];
      const int chosen = alphabet.choose(named, end - covered, latest_end - covered);
      spelling.push_back({context, chosen});
      const RunSymbol symbol = alphabet.symbols()[chosen];
      recent.take(named);
      covered += symbol.last + 1;
      context = symbol.next_context();
    }
  }
}

}  // namespace kelso::endgame

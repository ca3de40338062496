#include "engine/endgame/format/packer.hpp"

#include <algorithm>
#include <utility>

#include "engine/endgame/format/bytes.hpp"
#include "engine/endgame/format/code_book.hpp"
#include "engine/endgame/format/slice_file.hpp"
#include "engine/support/error.hpp"

namespace kelso::endgame {
namespace {

struct PackingPlan {
  Index size;
  int max_value;
  int max_code_bits;

  // A probe reads half a block. Longer blocks save on their starting offsets.
  int runs_per_block;

  // They save space, but their tables crowd the processor's cache.
  bool may_use_contexts = false;
};

// `Runs` below is a RunLog, or this: draws, but for the spoiled positions.
struct SpoiledRuns {
  const SolvedMatchup& solved;

  template <class Visit>
  void for_each(Visit visit) const {
    constexpr auto kDraw = static_cast<std::uint8_t>(Wdl::Draw);
    Index at = 0;
    for (const SpoiledEntry entry : solved.spoiled) {
      if (at < entry.index()) visit(at, entry.index() - 1, kDraw);
      visit(entry.index(), entry.index(), static_cast<std::uint8_t>(entry.value()));
      at = entry.index() + 1;
    }
    if (at < solved.wdl.size()) visit(at, solved.wdl.size() - 1, kDraw);
  }
};

template <class Runs>
Index count_runs(const Runs& all) {
  Index runs = 1;
  int latest = -1;
  all.for_each([&](Index /*first*/, Index /*last*/, int value) {
    runs += std::exchange(latest, value) != value ? 1 : 0;
  });
  return runs;
}

// Calls `visit(runs)` for the first block, and then for one in every `stride`.
template <class Runs, class Visit>
void for_each_block(const Runs& all, Index size, int span_bits, Index stride, Visit visit) {
  const Index span = Index{1} << span_bits;
  std::vector<Run> runs;
  Index start = 0;
  const auto end_block = [&] {
    visit(std::as_const(runs));
    runs.clear();
    start += stride * span;
  };
  all.for_each([&](Index first, Index last, std::uint8_t value) {
    for (; last >= start; end_block()) {
      if (first >= start + span) continue;
      const auto end = static_cast<int>(std::min(last - start, span - 1));
      if (!runs.empty() && runs.back().value == value) {
        runs.back().last = end;
      } else {
        runs.push_back({static_cast<int>(std::max(first, start) - start), end, value});
      }
      if (last < start + span) return;
    }
  });
  while (start < size) end_block();  // NOLINT(bugprone-infinite-loop): that moves `start` on.
}

void append_codes(std::string& bytes, const CodeBook& book,
                  const std::vector<CodeBook::Letter>& spelling) {
  std::uint32_t pending = 0;
  int pending_bits = 0;
  for (const auto [context, symbol] : spelling) {
    const RunAlphabet& alphabet = book.alphabets()[context];
    const int bits = alphabet.symbols()[symbol].code_bits();
    pending = pending << bits | alphabet.code(symbol);
    for (pending_bits += bits; pending_bits >= 8; pending_bits -= 8) {
      bytes += static_cast<char>(pending >> (pending_bits - 8));
    }
  }
  if (pending_bits > 0) bytes += static_cast<char>(pending << (8 - pending_bits));
}

template <class Runs>
std::string pack(const Runs& all, const PackingPlan& plan) {
  constexpr int kMinSpanBits = 6;
  constexpr Index kRunsToRepayContexts = 100'000;
  const Index count = count_runs(all);
  const bool uses_contexts = plan.may_use_contexts && count >= kRunsToRepayContexts;
  const Index runs_to_learn_from = uses_contexts ? 200'000 : 50'000;
  const int span_bits =
      std::clamp(static_cast<int>(std::bit_width(plan.size * plan.runs_per_block / count)) - 1,
                 kMinSpanBits, kMaxSpanBits);
  std::vector<std::vector<Run>> samples;
  // An odd stride does not keep step with the digits of the index.
  for_each_block(all, plan.size, span_bits,
                 (count + (plan.size >> span_bits)) / runs_to_learn_from | 1,
                 [&](const std::vector<Run>& runs) { samples.push_back(runs); });
  const CodeBook book(samples, {1 << span_bits, plan.max_value, plan.max_code_bits, uses_contexts});
  std::string symbols;
  for (const RunAlphabet& alphabet : book.alphabets()) {
    for (const RunSymbol symbol : alphabet.symbols()) append_bytes(symbols, symbol);
  }
  std::string bytes;
  append_bytes(bytes, PackedHeader{static_cast<std::uint16_t>(span_bits),
                                   static_cast<std::uint16_t>(symbols.size() / sizeof(RunSymbol))});
  bytes += symbols;

  std::string codes;
  std::vector<CodeBook::Letter> spelling;
  for_each_block(all, plan.size, span_bits, 1, [&](const std::vector<Run>& runs) {
    append_bytes(bytes, static_cast<std::uint32_t>(codes.size()));
    spelling.clear();
    book.spell(runs, spelling);
    append_codes(codes, book, spelling);
  });
  if (!std::in_range<std::uint32_t>(codes.size()))
    throw Error(ErrorKind::Resources, "a slice packs to over 4 GB");
  append_bytes(bytes, static_cast<std::uint32_t>(codes.size()));
  return bytes.append(codes).append(kCodePadding, 0);
}

PackingPlan plan_for(FileKind kind, const SolvedMatchup& solved) {
  // The largest tables wait more for memory than for decoding, and their size matters most.
  const bool is_large = solved.matchup.pieces() == kMaxPieces;
  if (kind == FileKind::Wdl)
    return {solved.wdl.size(), static_cast<int>(Wdl::Win), 10, is_large ? 160 : 40, is_large};
  return {solved.dtz.size(), static_cast<int>(solved.census.longest_win), kMaxCodeBits - 1, 256};
}

}  // namespace

std::string pack_file(FileKind kind, std::span<const SolvedMatchup> solved) {
  std::string entries;
  std::string arrays;
  std::string spoiled;
  for (const SolvedMatchup& part : solved) {
    const PackingPlan plan = plan_for(kind, part);
    const std::string packed = pack(kind == FileKind::Wdl ? part.wdl : part.dtz, plan);
    append_bytes(entries, MatchupHeader{part.census, packed.size()});
    arrays += packed;
    if (kind != FileKind::Wdl) continue;
    const std::string few = part.spoiled.empty() ? "" : pack(SpoiledRuns{part}, plan);
    append_bytes(spoiled, std::uint64_t{few.size()});
    spoiled += few;
  }
  return paged_bytes(kind, Slice(solved.front().matchup).name(), {entries, arrays, spoiled});
}

std::string pack_dte_file(const Slice& slice, std::span<const DteRuns> matchups) {
  std::string entries;
  std::string arrays;
  for (const auto& [census, runs] : matchups) {
    const std::string packed = pack(
        runs, {runs.size(), static_cast<int>(census.longest_win + 1) / 2, kMaxCodeBits - 1, 256});
    append_bytes(entries, MatchupHeader{census, packed.size()});
    arrays += packed;
  }
  return paged_bytes(FileKind::Dte, slice.name(), {entries, arrays});
}

}  // namespace kelso::endgame

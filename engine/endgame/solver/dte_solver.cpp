// A block is all the positions with the men on given squares. A king's step stays in the block, and
// every other move leads to one that is solved already. Within a block all positions start as
// draws, and each takes the best of its successors until none changes (value iteration). That does
// more work than a retrograde analysis, but on sixteen positions at once.

#include "engine/endgame/solver/dte_solver.hpp"

#include <algorithm>
#include <cstring>

#include "engine/board/move_generation.hpp"
#include "engine/endgame/solver/bit_matrix.hpp"
#include "engine/endgame/solver/king_sets.hpp"

namespace kelso::endgame {
namespace {

using CodeVector = DteCode __attribute__((vector_size(16)));

template <class Codes>
[[gnu::always_inline]] inline Codes codes_at(const DteCode* first) {
  Codes codes;
  std::memcpy(&codes, first, sizeof(codes));
  return codes;
}

template <class Codes>
[[gnu::always_inline]] inline Codes better_codes(Codes a, Codes b) {
  return a > b ? a : b;
}

void keep_better_codes(DteCode* best, const DteCode* others, std::size_t count) {
  std::size_t at = 0;
  for (; at + sizeof(CodeVector) <= count; at += sizeof(CodeVector)) {
    const auto codes =
        better_codes(codes_at<CodeVector>(best + at), codes_at<CodeVector>(others + at));
    std::memcpy(best + at, &codes, sizeof(codes));
  }
  for (; at < count; ++at) best[at] = std::max(best[at], others[at]);
}

// The half of a block with one side to move. It works on a matrix with a row for each set of the
// mover's kings, so that a step changes only the row. The table holds the transpose, which is
// where the other half finds its rows.
class DteHalf {
 public:
  DteHalf(Matchup matchup, DteCode* table, const DteTables& tables)
      : matchup_(matchup),
        tables_(tables),
        table_(table),
        rows_(matchup.mover.kings),
        columns_(matchup.opponent.king_sets()),
        leaving_(rows_.size() * columns_.size()),
        open_(leaving_.size()),
        codes_(leaving_.size()),
        changed_(columns_.size()),
        news_(rows_.size()) {
    for (std::uint32_t rank = 0; rank < columns_.size(); ++rank) {
      columns_[rank] = turned(set_of({rank, matchup.opponent.kings}));
    }
  }

  /// Each side's men are as that side sees them.
  void start(Bitboard men, Bitboard opponent_men) {
    const Placement mover{ranked(men), {0, matchup_.mover.kings}};
    const Placement opponent{ranked(opponent_men), {0, matchup_.opponent.kings}};
    const Position men_alone(Side::Black, men, turned(opponent_men), 0);
    block_ = table_ + size_in_memory(MatchupIndex(matchup_).of({mover, opponent}));
    all_men_ = men_alone.occupied();
    is_new_ = true;
    try_man_steps(men_alone, opponent);
    for (std::uint32_t row = 0; row < rows_.size(); ++row) {
      if ((rows_[row] & all_men_) == 0) start_row(row, men_alone);
    }
  }

  /// Takes in what `other` has changed, and returns whether that changes anything here.
  bool improve(DteHalf& other) {
    news_.swap(other.changed_);
    std::ranges::fill(other.changed_, 0);
    has_changed_ = false;
    const std::size_t width = columns_.size();
    for (std::uint32_t row = 0; row < rows_.size(); ++row) {
      if ((rows_[row] & all_men_) != 0) continue;
      const auto steps = rows_.steps(row);
      const auto has_news = [&](std::uint32_t next) { return news_[next] != 0; };
      if (!is_new_ && std::ranges::none_of(steps, has_news)) continue;
      std::size_t column = 0;
      for (; column + sizeof(CodeVector) <= width; column += sizeof(CodeVector)) {
        improve_at<CodeVector>(row, column, steps, other.block_);
      }
      for (; column < width; ++column) improve_at<DteCode>(row, column, steps, other.block_);
    }
    is_new_ = false;
    return has_changed_;
  }

 private:
  void try_man_steps(const Position& men_alone, const Placement& opponent) {
    std::ranges::fill(leaving_, kImpossibleCode);
    const std::size_t width = columns_.size();
    for_each_step(men_alone, [&](Move step) {
      const Position next = men_alone.after(step);
      const RankedSet men = ranked(next.men(Side::Black));
      const Bitboard crowned = next.kings();
      const DteCode* const replies =
          tables_.find({opponent, {men, {0, matchup_.mover.kings + count(crowned)}}});
      if (crowned == 0) {
        keep_better_codes(leaving_.data(), replies, leaving_.size());
        return;
      }
      for (std::uint32_t row = 0; row < rows_.size(); ++row) {
        if ((rows_[row] & crowned) != 0) continue;
        keep_better_codes(&leaving_[row * width],
                          replies + ranked(rows_[row] | crowned).rank * width, width);
      }
    });
  }

  void start_row(std::uint32_t row, const Position& men_alone) {
    const Bitboard own_kings = rows_[row];
    const Bitboard own = own_kings | men_alone.mover();
    const Bitboard taken = own_kings | all_men_;
    DteCode* const open = &open_[row * columns_.size()];
    DteCode* const codes = &codes_[row * columns_.size()];
    DteCode* const stored = block_ + row;
    const std::size_t height = rows_.size();
    std::size_t column = 0;
    for (const Bitboard kings : columns_) {
      DteCode code = kImpossibleCode;
      bool is_open = false;
      if ((kings & taken) == 0) {
        const Position position(Side::Black, own, kings | men_alone.opponent(), kings | own_kings);
        is_open = !must_jump(position);
        code = is_open ? kDrawnCode : tables_.code_by_jumps(position);
      }
      open[column] = is_open ? 255 : 0;
      codes[column] = code;
      stored[column++ * height] = code;
    }
  }

  template <class Codes>
  void improve_at(std::uint32_t row, std::size_t column, std::span<const std::uint32_t> steps,
                  const DteCode* replies) {
    const std::size_t width = columns_.size();
    const std::size_t at = row * width + column;
    auto best = codes_at<Codes>(&leaving_[at]);
    for (const std::uint32_t next : steps) {
      best = better_codes(best, codes_at<Codes>(replies + next * width + column));
    }
    const auto flipped = static_cast<Codes>((code_before(best) ^ codes_at<Codes>(&codes_[at])) &
                                            codes_at<Codes>(&open_[at]));
    std::array<Word, (sizeof(Codes) + 7) / 8> words{};
    std::memcpy(words.data(), &flipped, sizeof(flipped));
    for (std::size_t half = 0; half < words.size(); ++half) {
      for (Word left = words[half]; left != 0;) {
        const int shift = std::countr_zero(left) & ~7;
        const std::size_t lane = 8 * half + shift / 8;
        codes_[at + lane] ^= static_cast<DteCode>(left >> shift);
        block_[(column + lane) * rows_.size() + row] = codes_[at + lane];
        changed_[column + lane] = 1;
        has_changed_ = true;
        left &= ~(Word{255} << shift);
      }
    }
  }

  Matchup matchup_;
  const DteTables& tables_;
  DteCode* table_;
  KingSets rows_;
  std::vector<Bitboard> columns_;  // The opponent's kings, as the mover sees them.

  std::vector<DteCode> leaving_;  // The best that a man's step leads to.
  std::vector<DteCode> open_;     // All ones where the position is possible and has no jump.
  std::vector<DteCode> codes_;
  std::vector<std::uint8_t> changed_;  // By column, since the other half last looked.
  std::vector<std::uint8_t> news_;     // By row: what the other half had changed.

  DteCode* block_ = nullptr;
  Bitboard all_men_ = 0;
  bool is_new_ = false;
  bool has_changed_ = false;
};

}  // namespace

std::vector<DteCode>& DteTables::add(Matchup matchup) {
  const MatchupIndex index(matchup);
  Table fresh{index, std::vector<DteCode>(size_in_memory(index.size()))};
  Table& table = tables_.insert_or_assign(matchup, std::move(fresh)).first->second;
  by_matchup_.add(matchup, &table);
  return table.codes;
}

DteCode DteTables::code_by_jumps(const Position& position) const {
  DteCode best = kImpossibleCode;
  for_each_jump(position, [&](Move jump) { best = std::max(best, code(position.after(jump))); });
  return code_before(best);
}

void solve_dte(const Slice& slice, DteTables& tables,
               const std::function<void(double)>& on_progress) {
  const Matchup matchup = slice.matchups().front();
  const bool alike = matchup.mover == matchup.opponent;
  DteCode* const table = tables.add(matchup).data();
  DteHalf first(matchup, table, tables);
  DteHalf second(matchup.reversed(), alike ? table : tables.add(matchup.reversed()).data(), tables);
  // A man's step raises the rank of its set.
  const std::uint32_t sets = matchup.mover.men_sets();
  for (std::uint32_t a = sets; a-- > 0;) {
    const Bitboard a_men = set_of({a, matchup.mover.men});
    for (std::uint32_t b = alike ? a + 1 : matchup.opponent.men_sets(); b-- > 0;) {
      const Bitboard b_men = set_of({b, matchup.opponent.men});
      if ((a_men & turned(b_men)) != 0) continue;
      // With the same men and kings on both sides, one half is the whole.
      DteHalf& other = alike && a == b ? first : second;
      first.start(a_men, b_men);
      if (&other != &first) other.start(b_men, a_men);
      first.improve(other);
      while (other.improve(first) && first.improve(other)) continue;
    }
    on_progress(1 - static_cast<double>(a) / sets);
  }
}

}  // namespace kelso::endgame

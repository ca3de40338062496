#include "engine/endgame/solver/half_block.hpp"

#include <algorithm>
#include <utility>

#include "engine/board/move_generation.hpp"

namespace kelso::endgame {
namespace {

// Each adds the runs in one word, whose bit 0 has the place `first`.

void add_wdl_runs(RunLog::Writer& runs, std::uint32_t first, Word calm, Word wins, Word losses) {
  const std::array<Word, 3> with_value{losses, ~(wins | losses), wins};
  while (calm != 0) {
    const int bit = std::countr_zero(calm);
    const auto value = static_cast<std::uint8_t>(1 + (wins >> bit & 1) - (losses >> bit & 1));
    const Word others = calm & ~with_value[value];
    const Word run = calm & (others - 1) & ~others;
    runs.add(first + bit, first + 63 - std::countl_zero(run), value);
    calm ^= run;
  }
}

void add_dtz_runs(RunLog::Writer& runs, std::uint32_t first, Word zeros, Word deep,
                  const std::uint8_t* plies) {
  for (;; deep &= deep - 1) {
    if (const Word run = zeros & (deep - 1) & ~deep; run != 0) {
      runs.add(first + std::countr_zero(run), first + 63 - std::countl_zero(run), 0);
      zeros ^= run;
    }
    if (deep == 0) return;
    const int bit = std::countr_zero(deep);
    runs.add(first + bit, first + bit, plies[bit]);
  }
}

Placement placement_in(const Tile& tile, std::size_t slot) {
  return Placement::of(tile.slots[slot].men, tile.slots[slot].kings);
}

}  // namespace

void HalfBlock::News::reset(std::size_t rows, std::size_t lines, bool is_full) {
  width_ = words_for(lines);
  rows_.assign(words_for(rows), 0);
  lines_.assign(rows * width_, {});
  for (std::size_t row = 0; is_full && row < rows; ++row) {
    std::size_t left = lines;
    for (Lines& some : add(row)) {
      some.wins = some.losses = low_bits(std::min<std::size_t>(left, 64));
      left -= 64;
    }
  }
}

template <class Visit>
void HalfBlock::News::take(Visit visit) {
  for (std::size_t at = 0; at < rows_.size(); ++at) {
    for_each_bit(std::exchange(rows_[at], 0), at, [&](std::size_t row) {
      const std::span<Lines> lines(&lines_[row * width_], width_);
      visit(row, lines);
      for (Lines& some : lines) some = {};
    });
  }
}

Index HalfBlock::index_of(std::size_t row, std::size_t column) const {
  return MatchupIndex(solved_.matchup)
      .of({placement_in(*mover_, row), placement_in(*opponent_, column)});
}

const std::uint8_t* HalfBlock::jump_row(const Placement& mover) const {
  return raw_[solved_.matchup.reversed()].wins(mover) + opponent_->first_slot / 8;
}

void HalfBlock::start(const Tile& mover, const Tile& opponent) {
  mover_ = &mover;
  opponent_ = &opponent;
  const std::size_t rows = mover.slots.size();
  const std::size_t columns = opponent.slots.size();
  for (BitMatrix* matrix : {&quiet_, &open_, &may_lose_, &first_wins_, &first_losses_})
    matrix->reset(rows, columns);
  for (BitMatrix* matrix : {&won_, &lost_, &quiet_transposed_, &deep_})
    matrix->reset(opponent.slots.size(), mover.slots.size());
  plies_.resize(std::max(plies_.size(), size_in_memory(Index{rows} * columns)));
  to_look_at_.reset(rows, open_.width(), mover.king_sets.size() > 1);
  published_.reset(columns, won_.width(), false);

  for (std::size_t column = 0; column < columns; ++column) {
    BitLine* const won = won_[column];
    mover.masks.find_possible(opponent.slots[column], won);
    for (std::size_t at = 0; at < won_.width(); ++at) won[at] = ~won[at];
  }
  has_blocked_ = false;
  for (std::size_t row = 0; row < rows; ++row) find_blocked(row);
}

// These are found again in the first ply, and are counted then.
void HalfBlock::find_blocked(std::size_t row) {
  const OwnPieces black = mover_->slots[row];
  const Bitboard all = black.all();
  const Bitboard ends =
      (all << 4 | all << 5 | black.kings >> 4 | black.kings >> 5) & kAllSquares & ~all;
  if (!black.is_possible() || count(ends) > solved_.matchup.opponent.pieces()) return;
  opponent_->masks.find_possible(black, open_[row]);
  const std::uint8_t* const jumps = jump_row(placement_in(*mover_, row));
  const std::size_t plane = raw_[solved_.matchup.reversed()].shape.plane_bytes();
  for (std::size_t at = 0; at < words_for(opponent_->slots.size()); ++at) {
    Word blocked = open_.words(row)[at];
    for (const Square end : SquaresIn(ends)) blocked &= opponent_->masks.piece_on(end.bit())[at];
    if (blocked == 0) continue;
    blocked &= ~(bits_from(jumps, 64 * at) | bits_from(jumps + plane, 64 * at));
    for_each_bit(blocked, at, [&](std::size_t column) { set_bit(lost_.words(column), row); });
    has_blocked_ = true;
  }
}

std::vector<HalfBlock::ManStep> HalfBlock::man_steps(Bitboard men) const {
  std::vector<ManStep> steps;
  steps.reserve(2 * static_cast<std::size_t>(kMaxPieces));
  const Position alone(Side::Black, men, 0, 0);
  for_each_step(alone, [&](Move step) {
    const Position next = alone.after(step);
    const int kings = solved_.matchup.mover.kings + (next.kings() != 0 ? 1 : 0);
    const Placement moved{ranked(next.men(Side::Black)), {0, kings}};
    steps.push_back({&raw_[{solved_.matchup.opponent, moved.material(solved_.matchup.pieces())}],
                     moved.men, next.kings()});
  });
  return steps;
}

void HalfBlock::find_first(const HalfBlock& other) {
  std::size_t row = 0;
  for (const RankedSet men : mover_->men) {
    const std::vector<ManStep> steps = man_steps(mover_->slots[row].men);
    for (std::uint32_t kings = 0; kings < mover_->king_sets.size(); ++kings, ++row) {
      if (mover_->slots[row].is_possible()) find_first_in_row(row, {men, {kings, 0}}, steps, other);
    }
  }
}

void HalfBlock::find_first_in_row(std::size_t row, const Placement& placement,
                                  std::span<const ManStep> steps, const HalfBlock& other) {
  const Bitboard kings = mover_->slots[row].kings;
  FixedList<const std::uint8_t*, 2 * kMaxPieces> replies;
  for (const ManStep& step : steps) {
    if ((kings & step.crowned) != 0) continue;
    const RankedSet moved = step.crowned == 0 ? placement.kings : ranked(kings | step.crowned);
    replies.push_back(step.replies->wins({step.men, moved}) + opponent_->first_slot / 8);
  }
  const std::uint8_t* const jumps = jump_row(placement);
  const std::size_t plane = raw_[solved_.matchup.reversed()].shape.plane_bytes();
  Census& census = solved_.census;
  for (std::size_t at = 0; at < open_.width(); ++at) {
    const BitLine possible = ~other.won_[row][at];
    const BitLine not_lost = BitLine::of(jumps, at);
    const BitLine not_won = BitLine::of(jumps + plane, at);
    const BitLine quiet = possible & ~(not_lost | not_won);
    BitLine some_step_wins;
    BitLine all_steps_lose = quiet;
    for (const std::uint8_t* const reply : replies) {
      all_steps_lose &= BitLine::of(reply, at);
      some_step_wins |= BitLine::of(reply + plane, at);
    }
    quiet_[row][at] = quiet;
    open_[row][at] = quiet & ~some_step_wins;
    may_lose_[row][at] = all_steps_lose;
    const Decided by_kings =
        decide(row, at, row - placement.kings.rank, other.has_blocked_, true, other);
    const BitLine wins =
        (possible & not_lost & ~not_won) | (quiet & some_step_wins) | by_kings.wins;
    const BitLine losses = (possible & not_won & ~not_lost) | by_kings.losses;
    first_wins_[row][at] = wins;
    first_losses_[row][at] = losses;
    census.wins += wins.count();
    census.losses += losses.count();
    census.draws += (possible & ~(wins | losses)).count();
  }
}

void HalfBlock::publish_first() {
  won_.add_transposed(first_wins_);
  lost_.add_transposed(first_losses_);
  quiet_transposed_.add_transposed(quiet_);
  const std::size_t words = words_for(opponent_->slots.size());
  for (std::uint32_t row = 0; solved_.census.longest_win == 0 && row < mover_->slots.size();
       ++row) {
    for (std::uint32_t at = 0; at < words; ++at)
      record({row, at, first_wins_.words(row)[at], 0}, 1);
  }
}

[[gnu::always_inline]] inline HalfBlock::Decided HalfBlock::decide(std::size_t row,
                                                                   std::size_t line,
                                                                   std::size_t first_row,
                                                                   bool may_win, bool may_lose,
                                                                   const HalfBlock& other) {
  const auto steps = mover_->king_sets.steps(static_cast<std::uint32_t>(row - first_row));
  BitLine& open = open_[row][line];
  Decided decided;
  if (may_win) {
    for (const std::uint32_t next : steps) decided.wins |= other.lost_[first_row + next][line];
    decided.wins &= open;
  }
  if (may_lose) decided.losses = may_lose_[row][line] & open;
  if (decided.losses.any()) {
    for (const std::uint32_t next : steps) decided.losses &= other.won_[first_row + next][line];
  }
  open &= ~(decided.wins | decided.losses);
  return decided;
}

void HalfBlock::find(HalfBlock& other) {
  const KingSets& king_sets = mover_->king_sets;
  // A king can always step back, so the steps from a row are also those to it.
  other.published_.take([&](std::size_t row, std::span<const News::Lines> lines) {
    const auto kings = static_cast<std::uint32_t>(row % king_sets.size());
    for (const std::uint32_t next : king_sets.steps(kings)) {
      const std::span<News::Lines> theirs = to_look_at_.add(row - kings + next);
      for (std::size_t at = 0; at < lines.size(); ++at) {
        theirs[at].wins |= lines[at].wins;
        theirs[at].losses |= lines[at].losses;
      }
    }
  });
  to_look_at_.take([&](std::size_t row, std::span<const News::Lines> lines) {
    const std::size_t first_row = row - row % king_sets.size();
    for (std::size_t at = 0; at < lines.size(); ++at) {
      const News::Lines news = lines[at];
      for_each_bit(news.wins | news.losses, at, [&](std::size_t line) {
        if (!open_[row][line].any()) return;
        const Decided decided = decide(row, line, first_row, (news.losses >> line % 64 & 1) != 0,
                                       (news.wins >> line % 64 & 1) != 0, other);
        if (!(decided.wins | decided.losses).any()) return;
        const auto wins = decided.wins.words();
        const auto losses = decided.losses.words();
        for (std::size_t word = 0; word < BitLine::kWords; ++word) {
          if ((wins[word] | losses[word]) == 0) continue;
          found_.push_back({static_cast<std::uint32_t>(row),
                            static_cast<std::uint32_t>(line * BitLine::kWords + word), wins[word],
                            losses[word]});
        }
      });
    }
  });
}

void HalfBlock::publish(int ply) {
  const bool is_in_time = ply <= options_.quiet_ply_limit;
  const bool is_deep = is_in_time && ply > kShallowDtz;
  const bool is_recorded = !is_in_time || options_.keeps_all_dtz;
  const std::size_t rows = mover_->slots.size();
  std::uint64_t wins = 0;
  std::uint64_t losses = 0;
  for (const Found& found : found_) {
    const std::size_t row = found.row;
    const std::size_t line = row / BitLine::kBits;
    for_each_bit(found.wins, found.at, [&](std::size_t column) {
      set_bit(won_.words(column), row);
      published_.add(column)[line / 64].wins |= Word{1} << line % 64;
      ++wins;
      if (!is_deep) return;
      set_bit(deep_.words(column), row);
      plies_[column * rows + row] = static_cast<std::uint8_t>(ply);
    });
    for_each_bit(found.losses, found.at, [&](std::size_t column) {
      set_bit(lost_.words(column), row);
      published_.add(column)[line / 64].losses |= Word{1} << line % 64;
      ++losses;
    });
    if (is_recorded || std::cmp_greater(ply, solved_.census.longest_win)) record(found, ply);
  }
  found_.clear();
  Census& census = solved_.census;
  if (!is_in_time) {
    census.spoiled_wins += wins;
    return;
  }
  census.wins += wins;
  census.losses += losses;
  census.draws -= wins + losses;
}

// What is seldom needed, and so may be slow.
void HalfBlock::record(const Found& found, int ply) {
  const auto for_each_index = [&](Word word, auto visit) {
    for_each_bit(word, found.at, [&](std::size_t column) { visit(index_of(found.row, column)); });
  };
  if (ply > options_.quiet_ply_limit) {
    for (const Wdl value : {Wdl::Win, Wdl::Loss}) {
      for_each_index(value == Wdl::Win ? found.wins : found.losses, [&](Index index) {
        solved_.spoiled.push_back(SpoiledEntry::of(index, value));
      });
    }
    return;
  }
  for_each_index(found.wins, [&](Index index) {
    if (std::cmp_less_equal(ply, solved_.census.longest_win)) return;
    solved_.census.longest_win = ply;
    solved_.census.longest_win_index = index;
  });
  if (!options_.keeps_all_dtz || ply == 1) return;
  for_each_index(found.wins | found.losses, [&](Index index) {
    solved_.all_dtz[static_cast<std::size_t>(index)] = static_cast<std::uint8_t>(ply);
  });
}

void HalfBlock::store(const HalfBlock& other) {
  const RawShape& shape = raw_[solved_.matchup].shape;
  std::size_t column = 0;
  for (const RankedSet men : opponent_->men) {
    for (std::uint32_t kings = 0; kings < opponent_->king_sets.size(); ++kings, ++column) {
      std::uint8_t* const wins =
          &solved_.raw_bytes[shape.row({men, {kings, 0}}) + mover_->first_slot / 8];
      std::memcpy(wins, won_[column], mover_->bytes());
      std::memcpy(wins + shape.plane_bytes(), lost_[column], mover_->bytes());
    }
  }
  for (std::size_t theirs = 0; theirs < opponent_->men.size(); ++theirs) {
    const Bitboard taken = turned(opponent_->slots[theirs * opponent_->king_sets.size()].men);
    for (std::size_t own = 0; own < mover_->men.size(); ++own) {
      if ((mover_->slots[own * mover_->king_sets.size()].men & taken) == 0)
        store_runs(own, theirs, other);
    }
  }
}

// The kings are the last digits of the index, so two sets of men make one chunk of it.
void HalfBlock::store_runs(std::size_t mover_men, std::size_t opponent_men,
                           const HalfBlock& other) {
  const auto [mover, opponent] = solved_.matchup;
  const Index chunk =
      Index{mover_->men[mover_men].rank - mover.first_men_rank()} * opponent.men_sets() +
      (opponent_->men[opponent_men].rank - opponent.first_men_rank());
  RunLog::Writer wdl(solved_.wdl, chunk);
  RunLog::Writer dtz(solved_.dtz, chunk);
  const std::uint32_t stretch = mover_->king_sets.size();
  const std::uint32_t columns = opponent_->king_sets.size();
  for (std::uint32_t kings = 0; kings < columns; ++kings) {
    const std::size_t column = opponent_men * columns + kings;
    for (std::uint32_t at = 0; at < stretch; at += 64) {
      const std::size_t row = mover_men * stretch + at;
      const Word quiet =
          bits_from(quiet_transposed_[column], row) & low_bits(std::min(stretch - at, 64U));
      if (quiet == 0) continue;
      const Word unthreatened = bits_from(other.quiet_[column], row);
      const Word wins = bits_from(won_[column], row);
      const std::uint32_t first = kings * stretch + at;
      add_wdl_runs(wdl, first, quiet & unthreatened, wins, bits_from(lost_[column], row));
      add_dtz_runs(dtz, first, quiet & ~unthreatened & ~wins, quiet & bits_from(deep_[column], row),
                   &plies_[column * mover_->slots.size() + row]);
    }
  }
  wdl.finish();
  dtz.finish();
}

}  // namespace kelso::endgame

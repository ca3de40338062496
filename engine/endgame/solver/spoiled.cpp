#include "engine/endgame/solver/spoiled.hpp"

#include <algorithm>
#include <unordered_map>

#include "engine/board/move_generation.hpp"

namespace kelso::endgame {
namespace {

// Takes back a move of Black's that took so many men and kings. It gives every position from which
// one leads here, and some from which none does.
template <class Visit>
class Unmover {
 public:
  Unmover(const Position& later, Visit& visit) : later_(later), visit_(visit) {}

  void take_back(int men, int kings) {
    for (const Square square : SquaresIn(later_.pieces(Side::Black))) {
      piece_ = bitboard_of(square);
      const bool is_king = contains(later_.kings(), square);
      for (const bool was_king : {false, true}) {
        was_king_ = was_king;
        if (was_king == is_king || (is_king && contains(crowning_row(Side::Black), square)))
          hop_back(square.bit(), men, kings, later_.pieces(Side::White), later_.kings() & ~piece_);
      }
    }
  }

 private:
  void hop_back(int to, int men, int kings, Bitboard white, Bitboard crowns) {
    const Bitboard black = later_.pieces(Side::Black) ^ piece_;
    const auto if_empty = [&](int bit) {
      return bit < 0 ? 0 : Bitboard{1} << bit & kAllSquares & ~(black | white);
    };
    const auto arrive = [&](Bitboard from, Bitboard all_white, Bitboard all_crowns) {
      visit_(Position(Side::Black, black | from, all_white, all_crowns | (was_king_ ? from : 0)));
    };
    for (const int step : {-4, -5, 4, 5}) {
      const Bitboard next = step < 0 || was_king_ ? if_empty(to + step) : 0;
      if (next == 0) continue;
      if (men + kings == 0) arrive(next, white, crowns);
      const Bitboard from = if_empty(to + 2 * step);
      for (const int king : {0, 1}) {
        if (from == 0 || (king == 1 ? kings : men) == 0) continue;
        const Bitboard new_crowns = crowns | (king == 1 ? next : 0);
        if (men + kings == 1) {
          arrive(from, white | next, new_crowns);
        } else {
          hop_back(to + 2 * step, men - 1 + king, kings - king, white | next, new_crowns);
        }
      }
    }
  }

  const Position& later_;
  Visit& visit_;
  Bitboard piece_ = 0;
  bool was_king_ = false;
};

class SpoiledFinder {
 public:
  SpoiledFinder(std::span<SolvedMatchup> solved, const RawWdlSet& raw)
      : solved_(solved), raw_(raw) {
    for (std::size_t side = 0; side < solved.size(); ++side) {
      for (const SpoiledEntry entry : solved[side].spoiled)
        found_[side].emplace(entry.index(), entry.value());
    }
  }

  void run() {
    for (const RawWdl& dependency : raw_.all()) {
      for (const SpoiledEntry entry : dependency.spoiled) go_back_from(dependency.matchup, entry);
    }
    // The lists grow as they are read.
    std::array<std::size_t, 2> done{};
    for (bool has_grown = true; has_grown;) {
      has_grown = false;
      for (std::size_t side = 0; side < solved_.size(); ++side) {
        for (; done[side] < solved_[side].spoiled.size(); has_grown = true)
          go_back_from(solved_[side].matchup, solved_[side].spoiled[done[side]++]);
      }
    }
    for (SolvedMatchup& part : solved_) std::ranges::sort(part.spoiled);
  }

 private:
  void go_back_from(Matchup later, SpoiledEntry entry) {
    for (std::size_t side = 0; side < solved_.size(); ++side) {
      const auto [mover, opponent] = solved_[side].matchup;
      const int men = opponent.men - later.mover.men;
      const int kings = opponent.kings - later.mover.kings;
      if (mover.pieces() != later.opponent.pieces() || men < 0 || kings < 0) continue;
      const Position position = MatchupIndex(later).position(entry.index())->turned();
      auto visit = [&](const Position& earlier) { consider(earlier, side); };
      Unmover(position, visit).take_back(men, kings);
    }
  }

  void consider(const Position& position, std::size_t side) {
    SolvedMatchup& part = solved_[side];
    const Placements at = Placements::of(position);
    if (at.matchup() != part.matchup || raw_[part.matchup].value(at) != Wdl::Draw) return;
    const Index index = MatchupIndex(part.matchup).of(at);
    if (found_[side].contains(index)) return;
    Wdl best = Wdl::Loss;
    for (const Move move : legal_paths(position)) {
      if (best != Wdl::Win) best = std::max(best, -value_without_rule(position.after(move)));
    }
    if (best == Wdl::Draw) return;
    found_[side].emplace(index, best);
    part.spoiled.push_back(SpoiledEntry::of(index, best));
  }

  Wdl value_without_rule(const Position& position) const {
    if (const Wdl value = raw_.value(position); value != Wdl::Draw) return value;
    const Placements at = Placements::of(position);
    const Index index = MatchupIndex(at.matchup()).of(at);
    for (std::size_t side = 0; side < solved_.size(); ++side) {
      if (at.matchup() != solved_[side].matchup) continue;
      const auto found = found_[side].find(index);
      return found == found_[side].end() ? Wdl::Draw : found->second;
    }
    const std::span<const SpoiledEntry> spoiled = raw_[at.matchup()].spoiled;
    const auto found = std::ranges::lower_bound(spoiled, index, {}, &SpoiledEntry::index);
    return found != spoiled.end() && found->index() == index ? found->value() : Wdl::Draw;
  }

  std::span<SolvedMatchup> solved_;
  const RawWdlSet& raw_;
  std::array<std::unordered_map<Index, Wdl>, 2> found_;
};

}  // namespace

void find_spoiled(std::span<SolvedMatchup> solved, const RawWdlSet& raw) {
  SpoiledFinder(solved, raw).run();
}

}  // namespace kelso::endgame

#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>
#include <span>

#include "engine/endgame/index.hpp"
#include "engine/endgame/solver/bit_matrix.hpp"
#include "engine/endgame/solver/stage_layout.hpp"
#include "engine/endgame/wdl.hpp"

namespace kelso::endgame {

/// A position that only the 80-ply rule draws. They sort by their index.
struct SpoiledEntry {
  std::uint64_t bits;

  static SpoiledEntry of(Index index, Wdl value) {
    return {2 * index + (value == Wdl::Win ? 1 : 0)};
  }
  Index index() const { return bits / 2; }
  Wdl value() const { return bits % 2 == 1 ? Wdl::Win : Wdl::Loss; }

  friend auto operator<=>(SpoiledEntry, SpoiledEntry) = default;
};

enum class RawRows : std::uint8_t {
  All,
  Crowned,  ///< Only those with a king on the far row, which is all that a crowning can lead to.
};

/// How the uncompressed values of a matchup lie, jumps and all. There is a row for each placement
/// of the side that has just moved, so one move against all the replies' placements is one row.
/// A row has a bit for each slot of the mover that wins, and then one for each that loses.
/// Two pieces on one square count as a win, so that no one chooses the move that leads there.
class RawShape {
 public:
  RawShape(Matchup matchup, RawRows rows)
      : plane_bytes_(StageLayout::slots_of(matchup.mover) / 8),
        first_men_(matchup.opponent.first_men_rank()),
        men_sets_(matchup.opponent.men_sets()),
        first_kings_(rows == RawRows::All ? 0 : binomial(4 * kManRows, matchup.opponent.kings)),
        king_sets_(matchup.opponent.king_sets() - first_kings_) {}

  /// From a row's wins to its losses.
  std::size_t plane_bytes() const { return plane_bytes_; }

  /// With the padding that lets a whole line be read from any byte.
  std::uint64_t bytes() const {
    return (std::uint64_t{men_sets_} * king_sets_ * 2 * plane_bytes_ + 2 * sizeof(BitLine)) / 8 * 8;
  }

  std::size_t row(const Placement& opponent) const {
    assert(opponent.kings.rank >= first_kings_);
    const std::size_t men = opponent.men.rank - first_men_;
    return (men * king_sets_ + opponent.kings.rank - first_kings_) * 2 * plane_bytes_;
  }

 private:
  std::size_t plane_bytes_;
  std::uint32_t first_men_;
  std::uint32_t men_sets_;
  std::uint32_t first_kings_;
  std::uint32_t king_sets_;
};

/// A view of the values of a matchup.
struct RawWdl {
  Matchup matchup;
  RawShape shape;
  const StageLayout& mover;
  const std::uint8_t* bytes;
  std::span<const SpoiledEntry> spoiled;

  const std::uint8_t* wins(const Placement& opponent) const { return bytes + shape.row(opponent); }

  Wdl value(const Placements& at) const {
    const std::size_t slot = mover.slot(at.mover);
    const std::uint8_t* const won = wins(at.opponent) + slot / 8;
    return static_cast<Wdl>(1 + (*won >> slot % 8 & 1) -
                            (won[shape.plane_bytes()] >> slot % 8 & 1));
  }
};

/// The raw values that a slice is solved from. It does not own their bytes.
class RawWdlSet {
 public:
  RawWdl& add(Matchup matchup, RawRows rows, const std::uint8_t* bytes) {
    const StageLayout& layout = layouts_.try_emplace(matchup.mover, matchup.mover).first->second;
    raw_.push_back({matchup, RawShape(matchup, rows), layout, bytes, {}});
    by_matchup_.add(matchup, &raw_.back());
    return raw_.back();
  }

  const std::deque<RawWdl>& all() const { return raw_; }
  const StageLayout& layout(Material mover) const { return layouts_.at(mover); }

  const RawWdl& operator[](Matchup matchup) const {
    assert(by_matchup_[matchup] != nullptr);
    return *by_matchup_[matchup];
  }

  Wdl value(const Position& position) const {
    if (position.mover() == 0) return Wdl::Loss;
    const Placements at = Placements::of(position);
    return (*this)[at.matchup()].value(at);
  }

 private:
  std::map<Material, StageLayout> layouts_;
  std::deque<RawWdl> raw_;
  MatchupMap<RawWdl> by_matchup_;
};

}  // namespace kelso::endgame

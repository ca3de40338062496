// Half of all positions have a jump. For one placement of the mover and one path, the successors
// of all the opponent's placements lie in one row of a smaller ending. Taking a piece keeps the
// order of the placements, so their values are copied from there in stretches.

#include "engine/endgame/solver/jumps.hpp"

#include <algorithm>
#include <memory>
#include <utility>

#include "engine/support/fixed_list.hpp"

namespace kelso::endgame {
namespace {

// A man's are the first two.
constexpr std::array<int, 4> kDiagonalSteps{4, 5, -4, -5};

bool has_bit(Bitboard squares, int bit) {
  return bit >= 0 && (squares >> bit & 1) != 0;
}

// The opponent's slots that have a piece on each of some squares, and what is left without those.
struct Victims {
  // Neighbouring slots within a word, which are neighbours in `materials[material]` too.
  struct Stretch {
    Word mask;
    std::uint32_t slot;
    std::uint8_t shift;
    std::uint8_t material;
  };
  struct InWord {
    Word slots;
    std::uint32_t at;
    std::uint32_t end_of_stretches;
  };

  std::vector<InWord> words;
  std::vector<Stretch> stretches;
  std::vector<Material> materials;
  std::array<std::unique_ptr<Victims>, Square::kBitCount> with_one_more;
};

class JumpSolver {
 public:
  JumpSolver(const SolverSide& mover, const SolverSide& opponent, const RawWdlSet& raw)
      : opponent_(opponent),
        raw_(raw),
        pieces_(mover.material.pieces() + opponent.material.pieces()),
        masks_(opponent.slots),
        rows_(Rows, opponent.slots.size()) {
    for (std::uint32_t at = 0; at < words_for(opponent.slots.size()); ++at)
      everyone_.words.push_back({~Word{0}, at, 0});
  }

  void solve_row(OwnPieces black, std::uint8_t* row) {
    masks_.find_possible(black, rows_[NotWon]);
    std::fill_n(rows_[Jumps], rows_.width(), BitLine{});
    std::fill_n(rows_[NotLost], rows_.width(), BitLine{});
    for (const Square origin : SquaresIn(black.all())) {
      const Bitboard others = ~bitboard_of(origin);
      Path path{.others = {black.men & others, black.kings & others},
                .is_king = contains(black.kings, origin)};
      for (const int step : path.steps()) {
        if (path.may_jump(origin.bit(), step)) jump(path, origin.bit(), step, everyone_);
      }
    }
    for (std::size_t at = 0; at < rows_.width(); ++at) rows_[Jumps][at] &= rows_[NotWon][at];
    const std::size_t bytes = opponent_.slots.size() / 8;
    std::memcpy(row, rows_[NotLost], bytes);
    std::memcpy(row + bytes, rows_[Jumps], bytes);
  }

 private:
  enum Row : std::uint8_t { NotWon, NotLost, Jumps, Rows };

  struct Path {
    OwnPieces others;
    bool is_king;
    Bitboard taken = 0;
    FixedList<const Word*, kMaxPieces> landings;  // The slots that have a piece there.

    std::span<const int> steps() const { return std::span(kDiagonalSteps).first(is_king ? 4 : 2); }
    bool may_jump(int from, int step) const {
      const Bitboard free = kAllSquares & ~others.all();
      return has_bit(free & ~taken, from + step) && has_bit(free, from + 2 * step);
    }
  };

  struct Hop {
    const Word* victim;
    const Word* landing;
  };

  struct Replies {
    const std::uint8_t* wins;
    const std::uint8_t* losses;
  };
  using RepliesByMaterial = std::array<Replies, kMaxPieces*(kAnyRow + 1)>;

  void jump(Path path, int from, int step, Victims& so_far) {
    const int to = from + 2 * step;
    path.taken |= Bitboard{1} << (from + step);
    path.landings.push_back(masks_.piece_on(to));
    std::unique_ptr<Victims>& victims = so_far.with_one_more[from + step];
    if (!victims) victims = find_victims(so_far, from + step, path.taken);
    if (!end_path(path, to, *victims)) return;
    for (const int next : path.steps()) {
      if (path.may_jump(to, next)) jump(path, to, next, *victims);
    }
  }

  // Takes in the slots in which the jump ends on `to`. Returns whether it goes on in any.
  bool end_path(const Path& path, int to, const Victims& victims) {
    FixedList<Hop, 4> hops;
    for (const int step : path.steps()) {
      if (path.may_jump(to, step))
        hops.push_back({masks_.piece_on(to + step), masks_.piece_on(to + 2 * step)});
    }
    RepliesByMaterial replies;
    find_replies(path, to, victims, replies);
    Word* const not_won = rows_.words(NotWon);
    Word* const not_lost = rows_.words(NotLost);
    Word* const jumps = rows_.words(Jumps);
    Word any_go_on = 0;
    const Victims::Stretch* const stretches = victims.stretches.data();
    std::uint32_t first_stretch = 0;
    for (const auto [slots, at, end_of_stretches] : victims.words) {
      const std::uint32_t first = std::exchange(first_stretch, end_of_stretches);
      Word legal = slots & not_won[at];
      for (const Word* const landing : path.landings) legal &= ~landing[at];
      if (legal == 0) continue;
      Word go_on = 0;
      for (const Hop& hop : hops) go_on |= hop.victim[at] & ~hop.landing[at];
      any_go_on |= legal & go_on;
      jumps[at] |= legal;

      Word reply_wins = 0;
      Word reply_loses = victims.materials.empty() ? ~Word{0} : 0;
      for (std::uint32_t index = first; index < end_of_stretches; ++index) {
        const auto [mask, slot, shift, material] = stretches[index];
        reply_wins |= (bits_from(replies[material].wins, slot) & mask) << shift;
        reply_loses |= (bits_from(replies[material].losses, slot) & mask) << shift;
      }
      not_won[at] &= ~(legal & ~go_on & reply_loses);
      not_lost[at] |= legal & ~go_on & ~reply_wins;
    }
    return any_go_on != 0;
  }

  void find_replies(const Path& path, int to, const Victims& victims,
                    RepliesByMaterial& replies) const {
    OwnPieces after = path.others;
    const Bitboard landed = Bitboard{1} << to;
    (path.is_king || (landed & crowning_row(Side::Black)) != 0 ? after.kings : after.men) |= landed;
    const Placement moved = Placement::of(after.men, after.kings);
    const Material material = moved.material(pieces_ - path.landings.size());
    for (std::size_t index = 0; index < victims.materials.size(); ++index) {
      const RawWdl& part = raw_[{victims.materials[index], material}];
      replies[index] = {part.wins(moved), part.wins(moved) + part.shape.plane_bytes()};
    }
  }

  std::unique_ptr<Victims> find_victims(const Victims& fewer, int bit, Bitboard taken) const {
    auto found = std::make_unique<Victims>();
    const Bitboard kept = ~turned(taken);
    const int pieces = pieces_ - count(taken);
    const bool takes_all = count(taken) == opponent_.material.pieces();
    for (const Victims::InWord& word : fewer.words) {
      const Word slots = word.slots & masks_.piece_on(bit)[word.at];
      if (slots == 0) continue;
      for_each_bit(takes_all ? 0 : slots, word.at, [&](std::size_t slot) {
        const OwnPieces white = opponent_.slots[slot];
        if (white.is_possible())
          add_stretch(*found, slot, Placement::of(white.men & kept, white.kings & kept), pieces);
      });
      found->words.push_back({slots, word.at, static_cast<std::uint32_t>(found->stretches.size())});
    }
    return found;
  }

  // The slots between two of one stretch do no harm, since they are masked later.
  void add_stretch(Victims& victims, std::size_t slot, const Placement& left, int pieces) const {
    constexpr std::size_t kLongestStretch = 57;
    const Material material = left.material(pieces);
    const auto number = static_cast<std::uint8_t>(std::ranges::find(victims.materials, material) -
                                                  victims.materials.begin());
    if (number == victims.materials.size()) victims.materials.push_back(material);
    const std::size_t target = raw_.layout(material).slot(left);
    const std::size_t earlier = victims.words.empty() ? 0 : victims.words.back().end_of_stretches;
    if (victims.stretches.size() > earlier) {
      Victims::Stretch& last = victims.stretches.back();
      const std::size_t offset = slot % 64 - last.shift;
      if (last.material == number && last.slot + offset == target && offset < kLongestStretch) {
        last.mask = low_bits(offset + 1);
        return;
      }
    }
    victims.stretches.push_back(
        {1, static_cast<std::uint32_t>(target), static_cast<std::uint8_t>(slot % 64), number});
  }

  const SolverSide& opponent_;
  const RawWdlSet& raw_;
  int pieces_;
  SlotMasks masks_;
  BitMatrix rows_;
  Victims everyone_;
};

}  // namespace

void solve_jumps(const SolverSide& mover, const SolverSide& opponent, const RawWdlSet& raw,
                 std::uint8_t* rows, const std::function<void(double)>& on_progress) {
  JumpSolver solver(mover, opponent, raw);
  const RawShape shape({opponent.material, mover.material}, RawRows::All);
  for (const Tile& tile : mover.tiles) {
    for (const OwnPieces black : tile.slots) {
      if (black.is_possible())
        solver.solve_row(black, rows + shape.row(Placement::of(black.men, black.kings)));
    }
    on_progress(static_cast<double>(tile.first_slot + tile.slots.size()) /
                static_cast<double>(mover.slots.size()));
  }
}

}  // namespace kelso::endgame

#pragma once

#include <span>
#include <vector>

#include "engine/endgame/solver/solver.hpp"
#include "engine/endgame/solver/solver_side.hpp"

namespace kelso::endgame {

/// A block is one tile of each side: kings' steps stay inside it, and all other moves leave it
/// for positions that are solved already. This is the half with one of the sides to move.
///
/// It is a matrix of bits, with a row for each placement of the mover and a column for each of
/// the opponent's. A step changes the row and not the column, so it is tried against a whole line
/// of the opponent's placements at once. Results are published transposed, where the other half
/// finds them as rows.
class HalfBlock {
 public:
  HalfBlock(const RawWdlSet& raw, SolvedMatchup& solved, const SolveOptions& options)
      : raw_(raw), solved_(solved), options_(options) {}

  /// Takes up a new block, and publishes the positions that have no move.
  void start(const Tile& mover, const Tile& opponent);

  /// The first ply decides most positions, so it works on whole matrices.
  void find_first(const HalfBlock& other);
  void publish_first();

  /// A later ply looks only where `other` has published something since the last.
  void find(HalfBlock& other);
  bool has_found() const { return !found_.empty(); }
  void publish(int ply);

  /// Writes what is published to the matchup.
  void store(const HalfBlock& other);

 private:
  struct Found {
    std::uint32_t row;
    std::uint32_t at;
    Word wins;
    Word losses;
  };

  struct Decided {
    BitLine wins;
    BitLine losses;
  };

  // For each row, a bit for each line that has new wins, and one for each that has new losses.
  class News {
   public:
    struct Lines {
      Word wins;
      Word losses;
    };

    void reset(std::size_t rows, std::size_t lines, bool is_full);
    std::span<Lines> add(std::size_t row) {
      set_bit(rows_.data(), row);
      return {&lines_[row * width_], width_};
    }

    /// Calls `visit(row, lines)` for each row that has any, and forgets them.
    template <class Visit>
    void take(Visit visit);

   private:
    std::size_t width_ = 0;
    std::vector<Word> rows_;
    std::vector<Lines> lines_;
  };

  struct ManStep {
    const RawWdl* replies;
    RankedSet men;
    Bitboard crowned;
  };

  std::vector<ManStep> man_steps(Bitboard men) const;
  const std::uint8_t* jump_row(const Placement& mover) const;
  void find_blocked(std::size_t row);
  void find_first_in_row(std::size_t row, const Placement& placement,
                         std::span<const ManStep> steps, const HalfBlock& other);
  Decided decide(std::size_t row, std::size_t line, std::size_t first_row, bool may_win,
                 bool may_lose, const HalfBlock& other);
  void record(const Found& found, int ply);
  void store_runs(std::size_t mover_men, std::size_t opponent_men, const HalfBlock& other);
  Index index_of(std::size_t row, std::size_t column) const;

  const RawWdlSet& raw_;
  SolvedMatchup& solved_;
  SolveOptions options_;
  const Tile* mover_ = nullptr;
  const Tile* opponent_ = nullptr;
  bool has_blocked_ = false;

  BitMatrix quiet_;     // Possible, with no jump.
  BitMatrix open_;      // Quiet and undecided.
  BitMatrix may_lose_;  // Open, and no man's step saves it.
  BitMatrix first_wins_;
  BitMatrix first_losses_;
  News to_look_at_;
  std::vector<Found> found_;

  // These are transposed.
  BitMatrix won_;  // With the impossible positions, as in a RawWdl.
  BitMatrix lost_;
  BitMatrix quiet_transposed_;
  BitMatrix deep_;                   // The wins that are not shallow.
  std::vector<std::uint8_t> plies_;  // Of those alone.
  News published_;
};

}  // namespace kelso::endgame

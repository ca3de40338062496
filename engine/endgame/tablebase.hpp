#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/board/game.hpp"
#include "engine/endgame/wdl.hpp"

namespace kelso {

namespace endgame {
class TablebaseFiles;
class ValueSource;
}  // namespace endgame

/// Where `kelso db build` puts its files, and the engine looks for them, unless told otherwise.
/// Empty if the user has no data folder.
std::filesystem::path default_tablebase_folder();

struct RankedMove {
  Move move;

  /// For the side that plays it, under both draw rules. The plies count this move.
  Outcome outcome;

  /// Higher is better. Always playing a move of the top rank wins every position that can be won,
  /// keeps every draw, and resists longest. Among draws it prefers those that the opponent must
  /// still defend, spoiled wins too, and avoids those that only a draw rule saves.
  int rank;
};

/// The most pieces in any engine's tables.
inline constexpr int kMostTablebasePieces = 10;

/// The endgame tablebase: up to four pieces from the binary, and more from files. Copies are cheap
/// and share the files, and any number of threads may probe at once.
///
/// Values are exact under the 80-ply rule for a position whose count of quiet plies is 0, unless
/// is_foreign(). They do not hold under CaptureRule::MostPieces.
class Tablebase {
 public:
  /// The built-in endings alone.
  Tablebase();

  /// Adds the files in `folder`, which need not be a complete set. An empty path means
  /// default_tablebase_folder(); any other that is no folder is an Error. Endings of more than
  /// `max_pieces` are left out. The cache is only for another engine's tables.
  explicit Tablebase(const std::filesystem::path& folder, int max_pieces = kMostTablebasePieces,
                     int cache_megabytes = 256);

  /// Whether the files are another engine's. Those ignore the 80-ply rule, and have no distances.
  bool is_foreign() const;

  /// The most pieces in any ending that it has.
  int max_pieces() const { return max_pieces_; }

  /// It has every ending of up to so many pieces, with both its values and its distances.
  int complete_pieces() const;

  /// Win, draw or loss (WDL) for the side to move, or nothing if the position is not covered.
  std::optional<Wdl> value(const Position& position) const;

  /// The value with its distance to zeroing (DTZ). It takes some microseconds.
  std::optional<Outcome> outcome(const Position& position) const;

  /// The win or loss that a drawn position would be without the 80-ply rule, if that is known.
  std::optional<Wdl> spoiled_value(const Position& position) const;

  /// The value as books give it, with no 80-ply rule. Nothing if that is not known, as for a draw
  /// of six pieces or more in files of version 1.
  std::optional<Wdl> value_without_rule(const Position& position) const;

  /// The distance to the end (DTE) of a win or a loss: the plies until the loser has no move, if
  /// the winner hurries, the loser delays and no draw rule applies. Nothing for a draw, or where it
  /// is not known. Up to four pieces it always is: the first question about a kind of ending may
  /// take a tenth of a second, and later ones take none. Five and six pieces need their DTE files.
  std::optional<int> distance_to_end(const Position& position) const;

  /// Every legal move, the best first, judged with the game's history. Gives nothing unless they
  /// are all covered, or if `must_stop` says so between two moves.
  std::optional<std::vector<RankedMove>> rank_moves(
      const Game& game, const std::function<bool()>& must_stop = {}) const;

  /// Best play from here until the game ends, for at most `max_plies`. Among the moves that keep
  /// a win or a loss it goes by distance_to_end(), or else by a short search.
  std::vector<Move> best_line(Game game, int max_plies) const;

  /// value() for a search: one look-up. With more than four pieces it gives nothing if either side
  /// has a jump.
  std::optional<Wdl> probe(const Position& position, Fetch fetch = Fetch::FromDisk) const;

  /// A line that names each file left unused, and says why. The larger files are checked as they
  /// are read, so the list may grow at its end.
  std::vector<std::string> warnings() const;

  /// Stops using the files that were written into while they gave answers. If it returns true, the
  /// answers since the last call may be wrong, and must be asked for again.
  bool drop_changed_files() const;

 private:
  std::shared_ptr<const endgame::TablebaseFiles> files_;
  std::shared_ptr<const endgame::ValueSource> source_;  // Those files, or foreign ones.
  int max_pieces_;
};

}  // namespace kelso

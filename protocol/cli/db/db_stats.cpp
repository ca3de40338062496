#include <algorithm>
#include <map>
#include <tuple>

#include <fmt/format.h>

#include "engine/endgame/embedded/layout.hpp"
#include "engine/endgame/tablebase_files.hpp"
#include "engine/notation/fen.hpp"
#include "protocol/cli/db/db_commands.hpp"

namespace kelso::cli {
namespace {

using endgame::Matchup;

struct StatsRow {
  endgame::Census census;
  std::string longest_win_fen = "-";
  int matchups_present = 0;
  int matchups_in_all = 0;
  bool is_usual = true;
  std::uint64_t longest_to_end = 0;

  void add(const endgame::StoredMatchup& part) {
    ++matchups_present;
    census.wins += part.census.wins;
    census.draws += part.census.draws;
    census.losses += part.census.losses;
    census.spoiled_wins += part.census.spoiled_wins;
    if (part.census.longest_win <= census.longest_win) return;
    census.longest_win = part.census.longest_win;
    const std::optional<Position> position = part.index.position(part.census.longest_win_index);
    longest_win_fen = position ? to_fen(*position) : "-";
  }
};

std::string split_name(Matchup matchup, bool by_kings) {
  const auto [mover, opponent] = matchup;
  if (!by_kings) return fmt::format("{}v{}", mover.pieces(), opponent.pieces());
  return fmt::format("{}k{}m-{}k{}m", mover.kings, mover.men, opponent.kings, opponent.men);
}

// Each file holds the counts, but half a slice is not counted as if it were there.
const endgame::StoredMatchup* counted_matchup(const endgame::TablebaseFiles& files,
                                              Matchup matchup) {
  const bool has_wdl =
      matchup.pieces() <= endgame::kEmbeddedPieces || files.wdl()[matchup] != nullptr;
  return has_wdl ? files.dtz()[matchup] : nullptr;
}

}  // namespace

ExitStatus run_db_stats(Arguments arguments) {
  bool by_kings = false;
  CommandLine line(
      {.usage = "kelso db stats [OPTION...]",
       .description =
           "Counts the wins, draws and losses in each split of material, the mover's pieces "
           "first.\n"
           "The longest win is in plies to the next capture or man move. A spoiled win is a draw\n"
           "because it would need more than 80 such plies.",
       .example = "kelso db stats --by-kings"});
  const FolderOption folder(line);
  line.flag("--by-kings", "give a row for each mix of kings and men", by_kings);
  if (!line.parse(arguments)) return ExitStatus::Done;

  const endgame::TablebaseFiles files(folder.to_read());
  print_faults(files);
  const int pieces = std::max(files.max_named_pieces(), endgame::kEmbeddedPieces);
  std::map<std::tuple<int, std::string>, StatsRow> rows;
  for (const endgame::Slice& slice : endgame::slices_up_to(pieces, pieces)) {
    for (const Matchup matchup : slice.matchups()) {
      StatsRow& row = rows[{matchup.pieces(), split_name(matchup, by_kings)}];
      ++row.matchups_in_all;
      if (const auto* const part = files.dte()[matchup])
        row.longest_to_end = std::max(row.longest_to_end, part->census.longest_win);
      row.is_usual =
          std::max(matchup.mover.pieces(), matchup.opponent.pieces()) <= endgame::kUsualPiecesASide;
      if (const auto* const part = counted_matchup(files, matchup)) row.add(*part);
    }
  }
  fmt::print(
      "# split\tpositions\twins\tdraws\tlosses\tlongest\tspoiled\ttables\tlongest win\tto the "
      "end\n");
  for (const auto& [key, row] : rows) {
    if (!row.is_usual && row.matchups_present == 0) continue;
    const endgame::Census& census = row.census;
    fmt::print("{}\t{}\t{}\t{}\t{}\t{}\t{}\t{}/{}\t{}{}\n", std::get<std::string>(key),
               census.positions(), census.wins, census.draws, census.losses, census.longest_win,
               census.spoiled_wins, row.matchups_present, row.matchups_in_all, row.longest_win_fen,
               row.longest_to_end > 0 ? fmt::format("\t{}", row.longest_to_end) : "");
  }
  return ExitStatus::Done;
}

}  // namespace kelso::cli

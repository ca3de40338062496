#include "protocol/cli/games/game_listing.hpp"

#include <fmt/format.h>

#include "engine/games/opening_names.hpp"
#include "engine/support/text.hpp"
#include "protocol/json/opening_json.hpp"

namespace kelso::cli {
namespace {

// As the game has it, whatever the query's colours.
std::string move_at_match(const pdn::Record& record, int ply) {
  if (ply == std::ssize(record.main.plies)) return "end";
  return pdn::move_number(record.start, ply) + ' ' + to_text(record.main.plies[ply].move);
}

std::string tally_row(std::string_view name, const ResultCounts& counts) {
  return fmt::format("{:<14} {:>7} {:>11} {:>7} {:>11}\n", name, counts.games, counts.black_wins,
                     counts.draws, counts.white_wins);
}

}  // namespace

std::string found_game_line(const pdn::Entry& entry, const FoundGame& found,
                            std::string_view file) {
  const pdn::Record& record = entry.record;
  const auto player = [&](Side side) {
    return record.player(side).empty() ? "?" : record.player(side);
  };
  std::string details;
  const auto add = [&](std::string_view part) {
    if (part.find_first_not_of("?.- ") == std::string_view::npos) return;
    details.append(details.empty() ? "" : "; ").append(part);
  };
  if (const auto& original = found.original) {
    add(fmt::format("same as game {}{}", original->number,
                    original->file == file ? "" : " of " + original->file));
  }
  if (found.is_reversed) add("reversed");
  add(record.tag("Event"));
  add(record.tag("Date"));
  add(to_text(label_of(record)));
  std::string line = printable(fmt::format(
      "{:>6}  {:<16} {:<16} {:<7}  {:<12} {}", entry.number, player(Side::Black),
      player(Side::White), to_text(record.result), move_at_match(record, found.ply), details));
  line.erase(line.find_last_not_of(' ') + 1);
  return line + '\n';
}

JsonValue found_game_as_json(const pdn::Entry& entry, const FoundGame& found,
                             std::string_view file) {
  const pdn::Record& record = entry.record;
  JsonValue object{{"file", file},
                   {"game", entry.number},
                   {"line", entry.line},
                   {"black", record.player(Side::Black)},
                   {"white", record.player(Side::White)},
                   {"event", record.tag("Event")},
                   {"date", record.tag("Date")},
                   {"result", to_text(record.result)},
                   {"ply", found.ply},
                   {"reversed", found.is_reversed}};
  add_opening_label(object, label_of(record));
  if (const auto& original = found.original) {
    object["same_as"] = {{"file", original->file}, {"game", original->number}};
  }
  return object;
}

std::string tally_table(const GameTally& tally) {
  std::string table = fmt::format("{:<14} {:>7} {:>11} {:>7} {:>11}\n", "move", "games",
                                  "Black wins", "draws", "White wins");
  for (const MoveCounts& counts : tally.moves()) table += tally_row(to_text(counts.move), counts);
  return table + tally_row("all", tally.total());
}

}  // namespace kelso::cli

#include "protocol/cli/book/book_sources.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "engine/games/game_files.hpp"
#include "engine/games/openings.hpp"
#include "engine/notation/move_text.hpp"
#include "protocol/cli/common/progress_line.hpp"

namespace kelso::cli {
namespace {

template <class Visit>
void for_each_book_game(const std::vector<std::string>& names, Visit visit) {
  GameFiles files(names);
  while (const std::optional<pdn::Entry> entry = files.next()) {
    print_note(problems_of(*entry, files.file()));
    if (!entry->error) visit(*entry, files.file());
  }
}

}  // namespace

void BookSources::add_flags(CommandLine& line) {
  line.text("--openings SET",
            "3move (default, without --games or --lost), 2move, 11man, unbalanced, names or "
            "numbers, or a file",
            deck_);
  line.option("--games FILE...", "cover the positions of these games",
              [&](const std::string& file) { game_files_.push_back(file); });
  line.integer("--plies N", fmt::format("how far to follow the --games (default: {})", plies_),
               plies_, 0, kMaxGamePlies);
  line.integer("--min-games N", "leave out positions that fewer --games reach (default: 1)",
               fewest_games_, 1, 1'000'000'000);
  line.option("--lost FILE...", "find the losing move of each decided game, and mend its line",
              [&](const std::string& file) { lost_files_.push_back(file); });
}

book::Repertoire BookSources::read() {
  book::Repertoire repertoire;
  if (!game_files_.empty()) repertoire.played = read_played();
  if (!lost_files_.empty()) repertoire.lost = read_lost();
  if (deck_.empty() && game_files_.empty() && lost_files_.empty()) deck_ = "3move";
  if (deck_.empty()) return repertoire;
  for (const Opening& opening : load_openings(deck_)) {
    print_note(opening.warnings);
    repertoire.openings.push_back(opening.game);
  }
  return repertoire;
}

std::vector<Position> BookSources::read_played() const {
  book::PlayCounts counts;
  for_each_book_game(game_files_, [&](const pdn::Entry& entry, const std::string& /*file*/) {
    counts.add(entry.record.game(), plies_);
  });
  std::vector<Position> positions = counts.positions(fewest_games_);
  if (positions.empty()) {
    throw Error(fmt::format("no position with a choice of moves is in {} or more of the --games",
                            fewest_games_));
  }
  return positions;
}

std::vector<book::LostGame> BookSources::read_lost() {
  std::vector<book::LostGame> games;
  for_each_book_game(lost_files_, [&](const pdn::Entry& entry, const std::string& file) {
    const std::optional<Side> winner = entry.record.winner();
    if (!winner) return;
    games.push_back({entry.record.game(), opposite(*winner)});
    lost_places_.push_back(entry.describe(file, {entry.line, ""}));
  });
  if (games.empty()) throw Error("no game in the --lost files has a winner");
  return games;
}

std::string BookSources::describe_mends(const book::Repertoire& repertoire,
                                        const book::Entries& book) const {
  std::string text;
  for (std::size_t index = 0; index < repertoire.lost.size(); ++index) {
    const Game& game = repertoire.lost[index].game;
    text += lost_places_[index];
    const std::optional<int> ply = book::losing_ply(book, repertoire.lost[index]);
    if (!ply) {
      text += "no losing move was found within the reach of a book\n";
      continue;
    }
    const book::ListedMove best =
        std::ranges::max(book.at(game.positions()[*ply]).moves, {}, &book::ListedMove::value);
    text += fmt::format("{} {} lost; the book plays {}\n", pdn::move_number(game.start(), *ply),
                        to_text(game.moves()[*ply]), to_text(best.move));
  }
  return text;
}

}  // namespace kelso::cli

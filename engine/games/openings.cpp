#include "engine/games/openings.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "engine/games/decks/decks.hpp"
#include "engine/games/game_files.hpp"
#include "engine/games/opening_names.hpp"
#include "engine/notation/fen.hpp"
#include "engine/notation/move_text.hpp"
#include "engine/platform/files.hpp"
#include "engine/support/error.hpp"
#include "engine/support/text.hpp"

namespace kelso {
namespace {

// An opening's name shows no more of its moves than this.
constexpr int kPliesInName = 12;

Opening finished_opening(Game game, std::string_view label) {
  if (game.ending()) {
    throw Error(game.plies() == 0 ? "the side to move has no move"
                                  : "the game is over; --opening-plies cuts games short");
  }
  std::string name =
      game.start() == Position::start() && game.plies() > 0 ? "" : to_fen(game.start()) + " ";
  name += to_text(game.moves().first(std::min(game.plies(), kPliesInName)));
  if (game.plies() > kPliesInName) name += " ... " + to_fen(game.position());
  name = trim(name);
  if (!label.empty()) name += fmt::format(" ({})", label);
  return {std::move(name), std::move(game)};
}

// `Records` is a GameReader or GameFiles.
template <class Records>
std::vector<Opening> openings_in(Records&& records, std::string_view source,
                                 const OpeningRules& rules) {
  std::vector<Opening> openings;
  while (std::optional<pdn::Entry> entry = records.next()) {
    if (entry->error) throw Error(entry->error->kind, entry->describe(source, *entry->error));
    try {
      entry->record.rule = rules.captures;
      openings.push_back(finished_opening(entry->record.game(), entry->label));
    } catch (const Error& error) {
      throw Error(error.kind(), entry->describe(source, {entry->line, error.what()}));
    }
    openings.back().warnings = problems_of(*entry, source);
  }
  return openings;
}

ReadOptions options_for(const OpeningRules& rules, LineBreaks lines) {
  // A game that is too long must be refused, and not cut.
  const bool is_cut = rules.max_plies < kMaxGamePlies;
  return {rules.captures, is_cut ? std::optional(rules.max_plies) : std::nullopt, lines};
}

std::vector<Opening> read_opening_file(std::string_view name, const OpeningRules& rules) {
  const bool is_pdn = equal_ignoring_case(to_text(path_from_text(name).extension()), ".pdn");
  const LineBreaks lines = is_pdn ? LineBreaks::ByMoves : LineBreaks::PreferList;
  return openings_in(GameFiles({std::string(name)}, options_for(rules, lines)),
                     name == "-" ? "stdin" : name, rules);
}

// The built-in sets were made without the house rule, which forbids some of their jumps.
std::vector<Opening> read_deck(std::string_view lines, std::string_view name,
                               const OpeningRules& rules) {
  std::vector<Opening> openings;
  for (Opening& opening : parse_opening_lines(lines, name, {.max_plies = rules.max_plies})) {
    Game game(opening.game.start(), rules.captures);
    for (const Move move : opening.game.moves()) {
      if (!game.legal_moves().contains(move)) break;
      game.play(move);
    }
    if (game.plies() == opening.game.plies()) openings.push_back({opening.name, std::move(game)});
  }
  return openings;
}

// The lines of a list such as `Cross, 120`, if it is one. A file of that name comes first.
std::optional<std::string> lines_called_for(std::string_view list) {
  if (std::error_code no_name; exists(path_from_text(list), no_name)) return std::nullopt;
  std::string lines;
  for (const std::string_view name : split(list, ',')) {
    const std::optional<Opening> opening = find_opening(name);
    if (!opening && !lines.empty()) throw Error("no opening is called " + quote(trim(name)));
    if (!opening) return std::nullopt;
    lines += to_line(opening->game) + " # " + opening->name + '\n';
  }
  return lines;
}

}  // namespace

std::vector<Opening> load_openings(std::string_view source, const OpeningRules& rules) {
  std::optional<std::string> deck = built_in_deck(source);
  if (!deck) deck = lines_called_for(source);
  std::vector<Opening> openings =
      deck ? read_deck(*deck, source, rules) : read_opening_file(source, rules);
  if (openings.empty()) throw Error("there is no opening in " + quote(source));
  return openings;
}

std::vector<Opening> parse_opening_lines(std::string_view text, std::string_view source,
                                         const OpeningRules& rules) {
  return openings_in(GameReader(text, options_for(rules, LineBreaks::PreferList)), source, rules);
}

}  // namespace kelso

#include "engine/games/decks/ballots.hpp"

#include <array>

#include "engine/notation/move_text.hpp"
#include "engine/platform/embedded_file.hpp"
#include "engine/support/text.hpp"

KELSO_EMBED_FILE(three_move_deck, KELSO_DECKS_FOLDER "/three_move.txt")
KELSO_EMBED_FILE(two_move_deck, KELSO_DECKS_FOLDER "/two_move.txt")
KELSO_EMBED_FILE(eleven_man_deck, KELSO_DECKS_FOLDER "/eleven_man.txt")
KELSO_EMBED_FILE(opening_name_list, KELSO_DECKS_FOLDER "/names.txt")

namespace kelso {
namespace {

constexpr std::array<std::string_view, 3> kDeckNames{"3move", "2move", "11man"};

std::vector<std::string_view> rows_of_list(std::string_view list) {
  std::vector<std::string_view> rows = split(list, '\n');
  std::erase_if(rows, [](std::string_view row) { return trim(row).empty() || row[0] == '#'; });
  return rows;
}

// A bare number takes the man off that square.
Game game_of_row(std::span<const std::string_view> words) {
  Game game;
  for (const std::string_view word : words) {
    const Position& now = game.position();
    if (const std::optional<std::int64_t> square = to_integer(word)) {
      const Bitboard kept = ~numbered_squares(static_cast<int>(*square));
      game = Game({Side::Black, now.men(Side::Black) & kept, now.men(Side::White) & kept, 0});
    } else {
      game.play(parse_move(now, word));
    }
  }
  return game;
}

std::vector<Ballot> ballots_in_list(Deck deck, std::string_view list) {
  std::vector<Ballot> ballots;
  for (const std::string_view row : rows_of_list(list)) {
    std::vector<std::string_view> words = split_words(row);
    const bool is_lost = words.back() == "lost";
    if (is_lost) words.pop_back();
    ballots.push_back({deck, static_cast<int>(ballots.size()) + 1, is_lost, game_of_row(words)});
  }
  return ballots;
}

}  // namespace

std::string_view to_text(Deck deck) {
  return kDeckNames[static_cast<int>(deck)];
}

std::optional<Deck> to_deck(std::string_view name) {
  for (const Deck deck : {Deck::ThreeMove, Deck::TwoMove, Deck::ElevenMan}) {
    if (equal_ignoring_case(name, to_text(deck))) return deck;
  }
  return std::nullopt;
}

std::span<const Ballot> ballots_of(Deck deck) {
  if (deck == Deck::ElevenMan) {  // Read apart, since it is large and seldom needed.
    static const std::vector<Ballot> eleven_man = ballots_in_list(deck, eleven_man_deck());
    return eleven_man;
  }
  static const std::vector<Ballot> three_move = ballots_in_list(Deck::ThreeMove, three_move_deck());
  static const std::vector<Ballot> two_move = ballots_in_list(Deck::TwoMove, two_move_deck());
  return deck == Deck::ThreeMove ? three_move : two_move;
}

std::string to_text(const Ballot& ballot) {
  const std::string_view deck = ballot.deck == Deck::ThreeMove ? "ballot" : to_text(ballot.deck);
  return std::string(deck) + ' ' + std::to_string(ballot.number);
}

std::span<const NamedOpening> named_openings() {
  static const std::vector<NamedOpening> openings = [] {
    std::vector<NamedOpening> read;
    for (const std::string_view row : rows_of_list(opening_name_list())) {
      const std::vector<std::string_view> fields = split(row, '|');
      read.push_back({split(fields[1], '='), game_of_row(split_words(fields[0]))});
    }
    return read;
  }();
  return openings;
}

}  // namespace kelso

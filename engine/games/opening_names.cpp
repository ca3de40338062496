#include "engine/games/opening_names.hpp"

#include <algorithm>
#include <array>
#include <unordered_map>

#include <fmt/format.h>

#include "engine/games/game_reader.hpp"
#include "engine/notation/fen.hpp"
#include "engine/notation/move_text.hpp"
#include "engine/support/error.hpp"
#include "engine/support/text.hpp"

namespace kelso {
namespace {

constexpr int kElevenManPieces = 22;

// A ballot has three plies at most, and a name nine.
constexpr std::size_t kLabelledPositions = 10;

// As in "the Maid of the Mill opening".
constexpr std::size_t kMostWordsInName = 6;

using LabelsByKey = std::unordered_map<Key, OpeningLabel>;

LabelsByKey labels_of_decks(std::initializer_list<Deck> decks) {
  LabelsByKey labels;
  for (const Deck deck : decks) {
    for (const Ballot& ballot : ballots_of(deck))
      labels.insert({ballot.game.position().key(), {&ballot}});
  }
  for (const NamedOpening& opening : named_openings()) {
    labels[opening.game.position().key()].name = opening.spellings.front();
  }
  return labels;
}

const LabelsByKey& labels_for_games_from(const Position& start) {
  if (start.piece_count() == kElevenManPieces) {
    static const LabelsByKey eleven_man = labels_of_decks({Deck::ElevenMan});
    return eleven_man;
  }
  static const LabelsByKey usual = labels_of_decks({Deck::ThreeMove, Deck::TwoMove});
  return usual;
}

// Only the letters and digits count, and not the words that any name may have around it.
std::string bare_opening_name(std::string_view text) {
  std::string bare;
  for (const char c : text) {
    if (is_letter(c) || is_digit(c)) bare += to_lower(c);
  }
  if (bare.starts_with("the")) bare.erase(0, 3);
  if (constexpr std::string_view kEnd = "opening"; bare.ends_with(kEnd)) {
    bare.resize(bare.size() - kEnd.size());
  }
  return bare;
}

const Ballot* ballot_numbered(std::string_view text, Deck deck) {
  std::size_t digits = text.size();
  while (digits > 0 && is_digit(text[digits - 1])) --digits;
  if (digits == text.size()) return nullptr;
  const std::string_view before = text.substr(0, digits);
  if (std::string word = bare_opening_name(before); !before.empty() && before != "#") {
    if (word.empty()) return nullptr;
    if (word.ends_with("ballot")) word.resize(word.size() - std::string_view("ballot").size());
    if (!word.empty() && !to_deck(word)) return nullptr;
    deck = to_deck(word).value_or(deck);
  }
  const std::span<const Ballot> ballots = ballots_of(deck);
  const std::string what = fmt::format("the number of a {} ballot", to_text(deck));
  const std::int64_t number = parse_integer(text.substr(digits), what, 1, std::ssize(ballots));
  return &ballots[static_cast<std::size_t>(number - 1)];
}

Error unknown_opening(std::string_view text) {
  std::string all;
  for (const NamedOpening& opening : named_openings()) {
    all += (all.empty() ? "" : ", ") + std::string(opening.spellings.front());
  }
  return Error(fmt::format("no opening is called {}; the names are {}", quote(text), all));
}

// The text with moves in place of the name or the number that starts it.
std::optional<std::string> with_opening_spelt_out(std::string_view text, Deck deck) {
  const std::vector<std::string_view> words = split_words(text);
  for (std::size_t taken = std::min(words.size(), kMostWordsInName); taken > 0; --taken) {
    const std::string_view head = text_covering(std::span(words).first(taken));
    // A move can be written `11 15`.
    if (taken < words.size() && to_integer(head)) break;
    if (const std::optional<Opening> opening = find_opening(head, deck)) {
      return to_line(opening->game) + ' ' + std::string(head.end(), text.end());
    }
  }
  return std::nullopt;
}

}  // namespace

OpeningLabel label_of(std::span<const Position> positions) {
  const LabelsByKey& labels = labels_for_games_from(positions.front());
  OpeningLabel label;
  for (const Position& position : positions.first(std::min(positions.size(), kLabelledPositions))) {
    const auto found = labels.find(position.key());
    if (found == labels.end()) continue;
    if (found->second.ballot != nullptr) label.ballot = found->second.ballot;
    if (!found->second.name.empty()) label.name = found->second.name;
  }
  return label;
}

OpeningLabel label_of(const pdn::Record& record) {
  std::array<Position, kLabelledPositions> positions{record.start};
  const std::size_t count = std::min(record.main.plies.size() + 1, positions.size());
  for (std::size_t ply = 1; ply < count; ++ply) {
    positions[ply] = positions[ply - 1].after(record.main.plies[ply - 1].move);
  }
  return label_of(std::span(positions).first(count));
}

std::string to_text(const OpeningLabel& label) {
  std::string text(label.name);
  if (label.ballot != nullptr) text += (text.empty() ? "" : ", ") + to_text(*label.ballot);
  return text;
}

std::optional<Opening> find_opening(std::string_view text, Deck deck) {
  if (const Ballot* const ballot = ballot_numbered(trim(text), deck)) {
    return Opening{to_text(*ballot), ballot->game};
  }
  const std::string wanted = bare_opening_name(text);
  for (const auto& [spellings, game] : named_openings()) {
    for (const std::string_view spelling : spellings) {
      if (bare_opening_name(spelling) == wanted) return Opening{std::string(spellings[0]), game};
    }
  }
  return std::nullopt;
}

Game read_opening(std::string_view text, CaptureRule rule, Deck deck) {
  const std::optional<std::string> spelt = with_opening_spelt_out(text, deck);
  try {
    return read_game(spelt ? *spelt : text, {.captures = rule});
  } catch (const Error&) {
    if (spelt || trim(text).empty() || std::ranges::any_of(text, is_digit)) throw;
    throw unknown_opening(trim(text));
  }
}

std::vector<Opening> labelled_openings(std::string_view set) {
  constexpr std::string_view kWithLost = "-all";
  std::vector<Opening> openings;
  if (set == "named") {
    for (const auto& [spellings, game] : named_openings()) {
      openings.push_back({std::string(spellings.front()), game});
    }
  }
  const bool with_lost = set.ends_with(kWithLost);
  if (with_lost) set.remove_suffix(kWithLost.size());
  if (const std::optional<Deck> deck = to_deck(set)) {
    for (const Ballot& ballot : ballots_of(*deck)) {
      if (with_lost || !ballot.is_lost) openings.push_back({to_text(ballot), ballot.game});
    }
  }
  return openings;
}

std::string to_line(const Game& game) {
  if (game.plies() == 0) return to_fen(game.start());
  const std::string moves = to_text(game.moves());
  return game.start() == Position::start() ? moves : to_fen(game.start()) + ' ' + moves;
}

}  // namespace kelso

#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/board/game.hpp"

// The openings that tournaments draw by lot, and those that have a name.

namespace kelso {

enum class Deck : std::uint8_t { ThreeMove, TwoMove, ElevenMan };

/// `3move`, `2move` or `11man`.
std::string_view to_text(Deck deck);
std::optional<Deck> to_deck(std::string_view name);

struct Ballot {
  Deck deck;
  int number;    ///< From 1. The lost ones have theirs too.
  bool is_lost;  ///< Barred from play, since one side cannot hold the draw.
  Game game;
};

/// The whole deck, in the order of its numbers.
std::span<const Ballot> ballots_of(Deck deck);

/// `ballot 120` in the three-move deck, and `2move 31` or `11man 7` in the others.
std::string to_text(const Ballot& ballot);

struct NamedOpening {
  std::vector<std::string_view> spellings;  ///< The first is its name.
  Game game;
};

/// The shortest first.
std::span<const NamedOpening> named_openings();

}  // namespace kelso

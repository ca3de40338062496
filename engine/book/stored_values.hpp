#pragma once

#include <cstdint>

#include "engine/book/entries.hpp"

// What every version of the book file shares. The checks throw an Error.

namespace kelso::book {

/// The squares that a move leaves, reaches and captures. These tell it from all others, whatever
/// order the generator gives them in.
std::uint32_t squares_touched(Move move);

Position checked_position(std::uint8_t white_to_move, std::uint32_t black, std::uint32_t white,
                          std::uint32_t kings);
Score checked_score(std::int64_t stored);

/// Adds a move of the `legal` ones to `entry`, unless it is past their end or listed already.
void add_checked_move(const Position& position, const MoveList& legal, std::ptrdiff_t index,
                      Score first_score, Score value, Entry& entry);

/// Checks that `entry` has a move, and an estimate for the others just if there are any.
void check_move_count(const Position& position, const MoveList& legal, const Entry& entry);

}  // namespace kelso::book

#pragma once

// Why a move is good or bad, in a teacher's words. Each Line starts with the move in question.

#include <optional>
#include <string>

#include "engine/engine.hpp"
#include "engine/play/colours.hpp"

namespace kelso::practice {

/// `rival` is the best of the other moves, if there are any.
std::string reason_for(const Game& game, const Line& best, const std::optional<Line>& rival,
                       play::Colours colours);

/// What the opponent does about a bad move. It does not give the right move away.
std::string reason_against(const Game& game, const Line& line, play::Colours colours);

/// Who stands better, as a sentence, if `best` is the best line for the side to move.
std::string standing_text(const Position& position, const Line& best, play::Colours colours);

}  // namespace kelso::practice

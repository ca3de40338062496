#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/engine.hpp"
#include "engine/practice/exercise.hpp"

namespace kelso::practice {

/// The standard endings, in the order in which to learn them.
std::vector<Exercise> standard_drills();

/// By its number from 1, or by its name or a start of it that no other has, in any case and with
/// any punctuation. Throws an Error that lists the names.
Exercise find_drill(std::string_view name);

/// A sentence that says so if the tablebase does not cover a drill, and otherwise nothing.
std::string caveat_for(const Exercise& exercise, const Tablebase& tablebase);

/// The move that tests a learner most: the longest defence, or in a drawn ending the move after
/// which the fewest replies hold. The game must not be over.
Move sternest_reply(Engine& engine, const Game& game, const SearchControl& control = {});

}  // namespace kelso::practice

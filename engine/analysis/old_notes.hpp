#pragma once

// Finding Kelso's own notes and marks among the user's, as any release has written them.

#include <string>
#include <string_view>
#include <vector>

#include "engine/notation/pdn/record.hpp"

namespace kelso::analysis {

inline constexpr std::string_view kNoteOpening = "Kelso:";

/// Stands between comments that are joined into one.
inline constexpr std::string_view kCommentJoint = " | ";

/// Ends a note whose move already had the mark that the note would give it.
inline constexpr std::string_view kMarkIsNotKelsos = "The mark is not Kelso's.";

/// Ends the note before a line whose moves are Kelso's.
inline constexpr std::string_view kSolutionFollows = "The solution follows.";

/// Whether the comments have a note with that sentence.
bool announces_solution(std::vector<std::string> comments);

/// Takes Kelso's notes out of the comments, and drops the comments that held nothing else.
void remove_old_notes(std::vector<std::string>& comments);

/// The same for a move, which also loses the mark that came with its note.
void remove_old_notes(pdn::Ply& ply);

}  // namespace kelso::analysis

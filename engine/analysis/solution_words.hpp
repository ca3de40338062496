#pragma once

// A solution in words. old_notes.cpp must know each sentence that can get into a note.

#include <optional>
#include <string>
#include <vector>

#include "engine/notation/pdn/record.hpp"
#include "engine/play/colours.hpp"
#include "engine/proof/solution.hpp"

namespace kelso::analysis {

/// The record's result, for the side to move in the position that was solved.
std::optional<Wdl> published_value(const proof::Solution& solution, const pdn::Record& record);

/// Whether the record has a result that is proved wrong. A bound can be enough for that.
bool disproves_result(const proof::Solution& solution, const pdn::Record& record);

/// "White has at least a draw", or nothing unless just that much is known.
std::string bound_in_words(const proof::Finding& found, Side mover,
                           const play::Colours& colours = {play::Colour::Black,
                                                           play::Colour::White});

class SolutionWords {
 public:
  /// The record has the names of the sides, and the published result and play.
  explicit SolutionWords(const proof::Solution& solution, pdn::Record record = {});

  /// "Solved: a draw.", or "Not solved: the time ran out. White has at least a draw."
  std::string outcome() const;

  /// Sentences on the first move, on what the tree lacks, and on the published result.
  std::vector<std::string> remarks() const;

  /// What would help a position that is not solved. It may be empty.
  std::string advice() const;

  /// The outcome, the remarks and the advice, as one paragraph.
  std::string conclusion() const;

  /// The tree as books print it: a paragraph for each line, and a letter for each variation.
  std::string as_in_books() const;

  /// The tree with its stars, and a note at the end of each line.
  pdn::Line as_pdn_line() const { return as_pdn_line(solution_->tree); }

  /// The position with that for its moves.
  pdn::Record as_record() const;

 private:
  std::string sign_at(proof::LineEnd end) const;
  std::vector<std::string> remarks_on_first_move() const;
  pdn::Line as_pdn_line(const proof::SolutionLine& line) const;

  const proof::Solution* solution_;
  pdn::Record record_;
  play::Colours colours_;
};

}  // namespace kelso::analysis

// A note has no closing sign, and people write on after it in the same comment. So it ends where
// the sentences are no longer Kelso's.

#include "engine/analysis/old_notes.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "engine/support/text.hpp"

namespace kelso::analysis {
namespace {

// Each list is of outlines: see outline_of().
constexpr auto kStandings =
    std::to_array<std::string_view>({"level", "@ #", "@ wins in #", "@ has won", "certain draw",
                                     "certain win for @", "probable win for @"});
constexpr auto kBeforeStandings =
    std::to_array<std::string_view>({"", "Better was # ", "The estimate is "});
constexpr auto kHarms = std::to_array<std::string_view>(
    {"and the one that lost the game", "it costs the win", "it costs the draw", "it costs about #",
     "it loses by force", "it passes up a certain win", "which costs #", "which costs the win",
     "which costs the game"});
constexpr auto kRemarks = std::to_array<std::string_view>(
    {"Best #", "It allows the shot #", "It misses a shot that gives # and takes #",
     "It scores worse than # but came to no worse a result when played out",
     "Not solved the search reached its limit at depth #", "Solved a draw",
     "Solved a win for the side to move", "Solved a loss for the side to move", "@ wins"});
constexpr auto kOnSolutions =
    std::to_array<std::string_view>({"Not solved the time ran out",
                                     "Not solved the memory ran out",
                                     "Not solved the limit was reached",
                                     "Not solved it was stopped",
                                     "@ has at least a draw",
                                     "Only # wins",
                                     "Only # draws",
                                     "A second solution #",
                                     "Second solutions #",
                                     "First moves not settled #",
                                     "The published move # fails",
                                     "Defences not shown #",
                                     "This disproves the published result a draw",
                                     "This disproves the published result a win for @",
                                     "This agrees with the published result",
                                     "Drawn by rule",
                                     "@ holds by repeating",
                                     "@ wins by the tables",
                                     "@ holds by the tables",
                                     "Into the main line",
                                     "Into another variation",
                                     "And so on @ wins",
                                     "And so on @ holds"});
constexpr auto kVerdicts =
    std::to_array<std::pair<std::string_view, std::string_view>>({{"A dubious move ", "?"},
                                                                  {"A blunder ", "??"},
                                                                  {"Probably a dubious move ", "?"},
                                                                  {"Probably a blunder ", "??"}});

// The words without their punctuation, with `#` for a run of numbers or moves and `@` for a colour.
std::string outline_of(std::string_view sentence) {
  std::string outline;
  for (const std::string_view spelling : split_words(sentence)) {
    std::string word(spelling);
    std::erase_if(word,
                  [](char c) { return std::string_view(".,:()").find(c) != std::string::npos; });
    if (word.find_first_not_of("0123456789x+-") == std::string::npos) word = "#";
    if (word == "Black" || word == "White" || word == "Red") word = "@";
    if (word != "#" || !outline.ends_with('#')) outline += (outline.empty() ? "" : " ") + word;
  }
  return outline;
}

// If the sentence is one of Kelso's, the mark that goes with it, which is mostly none.
std::optional<std::string_view> mark_implied_by(std::string_view sentence) {
  const std::string outline = outline_of(sentence);
  const auto is = [&](std::string_view opening, const auto& endings) {
    return outline.starts_with(opening) &&
           std::ranges::count(endings, std::string_view(outline).substr(opening.size())) > 0;
  };
  for (const auto& [opening, mark] : kVerdicts) {
    if (is(opening, kHarms)) return mark;
  }
  if (outline == "A shot giving # and taking #") return "!";
  const auto gives_standing = [&](std::string_view opening) { return is(opening, kStandings); };
  if (is("", kRemarks) || is("", kOnSolutions) ||
      std::ranges::any_of(kBeforeStandings, gives_standing))
    return "";
  return std::nullopt;
}

// Up to the full stop, or empty if that is too far off for a sentence of Kelso's.
std::string_view first_sentence_of(std::string_view text) {
  constexpr std::size_t kLongestSentence = 500;
  for (std::size_t end = 1; end <= std::min(text.size(), kLongestSentence); ++end) {
    if (text[end - 1] == '.' && (end == text.size() || is_space(text[end])))
      return text.substr(0, end);
  }
  return {};
}

class NoteRemover {
 public:
  void remove_from(std::vector<std::string>& comments) {
    std::vector<std::string> kept;
    for (const std::string& comment : comments) {
      std::string rest = without_notes(comment);
      if (!rest.empty() || comment.empty()) kept.push_back(std::move(rest));
    }
    comments = std::move(kept);
  }

  /// The mark that came with the first note to give one.
  std::string_view mark() const { return disowned_ ? "" : mark_; }
  bool announced_solution() const { return announced_solution_; }

 private:
  std::string without_notes(std::string_view text) {
    std::string kept;
    for (std::size_t at = 0; (at = text.find(kNoteOpening)) != std::string_view::npos;) {
      const std::string_view sentences = text.substr(at + kNoteOpening.size());
      const std::string_view rest = skip_note(sentences);
      if (rest.size() == sentences.size()) {
        kept += text.substr(0, at + kNoteOpening.size());
        text = rest;
        continue;
      }
      kept += text.substr(0, at);
      text = trim(rest);
      close_gap(kept, text);
    }
    return kept.append(text);
  }

  // One joint stays where the user has written on both sides of a note.
  static void close_gap(std::string& before, std::string_view& after) {
    while (!before.empty() && is_space(before.back())) before.pop_back();
    if (before.ends_with(" |") || before.ends_with("\n|")) before.resize(before.size() - 2);
    if (after.starts_with('|')) after = trim(after.substr(1));
    if (!before.empty() && !after.empty()) before += kCommentJoint;
  }

  std::string_view skip_note(std::string_view text) {
    while (true) {
      const std::string_view sentence = first_sentence_of(text);
      if (outline_of(sentence) == outline_of(kMarkIsNotKelsos)) {
        disowned_ = true;
      } else if (outline_of(sentence) == outline_of(kSolutionFollows)) {
        announced_solution_ = true;
      } else if (const std::optional<std::string_view> mark = mark_implied_by(sentence)) {
        if (mark_.empty()) mark_ = *mark;
      } else {
        return text;
      }
      text.remove_prefix(sentence.size());
    }
  }

  std::string_view mark_;
  bool disowned_ = false;
  bool announced_solution_ = false;
};

}  // namespace

void remove_old_notes(std::vector<std::string>& comments) {
  NoteRemover().remove_from(comments);
}

bool announces_solution(std::vector<std::string> comments) {
  NoteRemover remover;
  remover.remove_from(comments);
  return remover.announced_solution();
}

void remove_old_notes(pdn::Ply& ply) {
  NoteRemover remover;
  remover.remove_from(ply.comments);
  // A comment may have been put behind the variations, where CheckerBoard shows it.
  for (pdn::Line& variation : ply.variations) remover.remove_from(variation.afterword);
  if (ply.marks == remover.mark()) ply.marks.clear();
}

}  // namespace kelso::analysis

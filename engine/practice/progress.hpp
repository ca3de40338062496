#pragma once

// What a learner has tried. It is kept, and exported, as text: after the version, a line for each
// attempt has its time in UTC, its kind, its difficulty, how it went, and the position.
//
//     # Kelso progress 1
//     2026-03-01T18:04:11Z puzzle 2 solved W:W27,32:B18,20

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/practice/exercise.hpp"

namespace kelso::practice {

inline constexpr std::size_t kMaxProgressBytes = std::size_t{16} << 20;

class Progress {
 public:
  /// Adds the attempts in `text` that it lacks. An empty text has none. A fault is an Error that
  /// names `source` and the line, and then nothing is added.
  void merge(std::string_view text, std::string_view source);
  std::string text() const;

  /// Notes an attempt that ends now. `solved` means with no wrong move and no hint.
  void add(const Exercise& exercise, bool solved);

  /// Whether the last attempt at it was solved.
  bool has_solved(const Exercise& exercise) const;

  /// The difficulty that suits. Three puzzles solved raise it by one, and a miss takes back two.
  int level() const;

  /// A missed puzzle, once ten others have come since, or else a new one near level(). Nothing when
  /// every one that is selected is solved.
  std::optional<Exercise> next_puzzle(std::span<const Exercise> puzzles,
                                      const Selection& selection = {}) const;

  /// A line each for puzzles, drills and mistakes.
  std::string summary() const;

 private:
  struct Entry {
    std::string time;
    Kind kind;
    int difficulty;
    bool solved;
    Position start;

    std::string text() const;
    friend bool operator==(const Entry&, const Entry&) = default;
  };

  static Entry parse_entry(std::string_view line);

  std::vector<Entry> entries_;  // By time.
};

}  // namespace kelso::practice

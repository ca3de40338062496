#include "engine/practice/progress.hpp"

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <map>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "engine/notation/fen.hpp"
#include "engine/practice/drills.hpp"
#include "engine/practice/versioned_lines.hpp"

namespace kelso::practice {
namespace {

constexpr std::string_view kProgressHeading = "# Kelso progress 1";

std::string utc_now() {
  const auto now = floor<std::chrono::seconds>(std::chrono::system_clock::now());
  const auto midnight = floor<std::chrono::days>(now);
  const std::chrono::year_month_day day(midnight);
  const auto seconds = (now - midnight).count();
  return fmt::format("{:04}-{:02}-{:02}T{:02}:{:02}:{:02}Z", static_cast<int>(day.year()),
                     static_cast<unsigned>(day.month()), static_cast<unsigned>(day.day()),
                     seconds / 3600, seconds / 60 % 60, seconds % 60);
}

bool is_utc_time(std::string_view text) {
  const auto fits = [](char c, char form) { return form == '0' ? is_digit(c) : c == form; };
  return std::ranges::equal(text, std::string_view("0000-00-00T00:00:00Z"), fits);
}

}  // namespace

std::string Progress::Entry::text() const {
  return fmt::format("{} {} {} {} {}\n", time, to_text(kind), difficulty,
                     solved ? "solved" : "missed", to_fen(start));
}

Progress::Entry Progress::parse_entry(std::string_view line) {
  const std::vector<std::string_view> words = split_words(line);
  if (words.size() != 5 || !is_utc_time(words[0]) || (words[3] != "solved" && words[3] != "missed"))
    throw Error("expected YYYY-MM-DDTHH:MM:SSZ KIND DIFFICULTY solved|missed FEN");
  return {std::string(words[0]), parse_kind(words[1]),
          static_cast<int>(parse_integer(words[2], "the difficulty", 0, kMaxDifficulty)),
          words[3] == "solved", parse_fen(words[4])};
}

void Progress::merge(std::string_view text, std::string_view source) {
  if (text.empty()) return;
  if (text.size() > kMaxProgressBytes) throw Error("it is too long for progress").at(source);
  std::multiset<std::string> known;
  for (const Entry& entry : entries_) known.insert(entry.text());
  std::vector<Entry> added;
  for_each_versioned_line(text, source, kProgressHeading, [&](std::string_view line) {
    Entry entry = parse_entry(line);
    if (known.extract(entry.text()).empty()) added.push_back(std::move(entry));
  });
  entries_.insert(entries_.end(), added.begin(), added.end());
  std::ranges::stable_sort(entries_, {}, &Entry::time);
}

std::string Progress::text() const {
  std::string text = std::string(kProgressHeading) + '\n';
  for (const Entry& entry : entries_) text += entry.text();
  return text;
}

void Progress::add(const Exercise& exercise, bool solved) {
  // Another machine's clock may have been ahead, and this attempt is still the last.
  std::string time = utc_now();
  if (!entries_.empty()) time = std::max(time, entries_.back().time);
  entries_.push_back({std::move(time), exercise.kind, exercise.difficulty, solved, exercise.start});
}

bool Progress::has_solved(const Exercise& exercise) const {
  bool solved = false;
  for (const Entry& entry : entries_) {
    if (entry.kind == exercise.kind && entry.start == exercise.start) solved = entry.solved;
  }
  return solved;
}

int Progress::level() const {
  constexpr int kStepsInLevel = 3;
  int steps = kStepsInLevel;
  for (const Entry& entry : entries_) {
    if (entry.kind != Kind::Puzzle) continue;
    // To solve an easier puzzle, or to miss a harder one, shows nothing new.
    const int above = entry.difficulty - steps / kStepsInLevel;
    if (entry.solved ? above >= 0 : above <= 0) steps += entry.solved ? 1 : -2;
    steps = std::clamp(steps, kStepsInLevel, kMaxDifficulty * kStepsInLevel);
  }
  return steps / kStepsInLevel;
}

std::optional<Exercise> Progress::next_puzzle(std::span<const Exercise> puzzles,
                                              const Selection& selection) const {
  constexpr int kPuzzlesBeforeRetry = 10;
  struct LastTry {
    int number;
    bool solved;
  };
  std::map<Key, LastTry> tried;
  int tries = 0;
  for (const Entry& entry : entries_) {
    if (entry.kind == Kind::Puzzle) tried[entry.start.key()] = {++tries, entry.solved};
  }

  enum class Turn : std::uint8_t { Due, New, TooSoon };
  const int suited = level();
  const Exercise* next = nullptr;
  std::pair<Turn, int> soonest;
  for (const Exercise& puzzle : puzzles) {
    if (!selection.admits(puzzle)) continue;
    std::pair place(Turn::New, std::abs(puzzle.difficulty - suited));
    if (const auto last = tried.find(puzzle.start.key()); last != tried.end()) {
      const auto [number, solved] = last->second;
      if (solved) continue;
      place = {tries - number >= kPuzzlesBeforeRetry ? Turn::Due : Turn::TooSoon, number};
    }
    if (next != nullptr && place >= soonest) continue;
    next = &puzzle;
    soonest = place;
  }
  return next != nullptr ? std::optional(*next) : std::nullopt;
}

std::string Progress::summary() const {
  const auto tally = [&](Kind kind) {
    std::map<Key, bool> solved;
    for (const Entry& entry : entries_) {
      if (entry.kind == kind) solved[entry.start.key()] = entry.solved;
    }
    return std::pair(std::ranges::count_if(solved, [](const auto& one) { return one.second; }),
                     solved.size());
  };
  const auto [puzzles, puzzles_tried] = tally(Kind::Puzzle);
  const auto [mistakes, mistakes_tried] = tally(Kind::Mistake);
  return fmt::format(
      "Puzzles: {} solved of {} tried. Your level is {} of {}.\n"
      "Endings: {} of {} played without a slip.\n"
      "Mistakes: {} put right of {} tried.",
      puzzles, puzzles_tried, level(), kMaxDifficulty, tally(Kind::Drill).first,
      standard_drills().size(), mistakes, mistakes_tried);
}

}  // namespace kelso::practice

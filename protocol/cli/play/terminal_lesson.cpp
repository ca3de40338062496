#include "protocol/cli/play/terminal_lesson.hpp"

#include <algorithm>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/notation/fen.hpp"
#include "engine/play/explanations.hpp"
#include "engine/practice/drills.hpp"
#include "engine/practice/mistakes.hpp"
#include "engine/practice/progress_file.hpp"
#include "protocol/cli/common/progress_line.hpp"
#include "protocol/cli/play/typed_line.hpp"

namespace kelso::play {
namespace {

constexpr std::string_view kLessonHelp =
    R"(Type a move by its squares: 11-15, or 15x22x31 or just 15x31 for a jump. Or:
  moves   list the legal moves
  hint    name the right move, and say why
  show    play the right move
  board   show the board again
  flip    turn the board round
  fen     show the position as a FEN
  skip    leave this one, which counts as missed
  quit    stop for now
  help    show this list)";

}  // namespace

TerminalLesson::TerminalLesson(LessonSetup setup, Console& console)
    : style_{.colours = setup.colours, .in_colour = setup.in_colour},
      progress_file_(std::move(setup.progress_file)),
      progress_(practice::read_progress(progress_file_)),
      console_(&console) {}

void TerminalLesson::solve_puzzles(std::span<const practice::Exercise> puzzles,
                                   const practice::Selection& selection) {
  if (std::ranges::none_of(puzzles, [&](const auto& puzzle) { return selection.admits(puzzle); }))
    throw Error("there is no such puzzle");
  console_->say("Type a move such as 11-15, or 'hint', 'skip', 'quit' or 'help'.");
  for (bool is_first = true; !leaving_; is_first = false) {
    const std::optional<practice::Exercise> puzzle = progress_.next_puzzle(puzzles, selection);
    if (!puzzle) console_->say("You have solved them all.");
    if (!puzzle || (!is_first && !wants_another())) break;
    work_through(*puzzle, fmt::format("A puzzle of difficulty {}.", puzzle->difficulty));
  }
  console_->say(progress_.summary());
}

void TerminalLesson::retry_mistakes(const pdn::Record& record) {
  if (record.main.plies.empty()) throw Error("the game has no move to look at");
  console_->say("Kelso is looking through the game.");
  cli::ProgressLine progress;
  const analysis::Review review =
      analysis::review_record(engine_, record, {.limits = {.nodes = practice::kMistakeNodes}}, {},
                              [&](double share) { progress.update(share, ""); });
  progress.erase();
  const std::vector<practice::Exercise> mistakes = practice::mistakes_in(record, review);
  if (mistakes.empty()) console_->say("It finds no mistake to retry.");
  for (std::size_t index = 0; index < mistakes.size(); ++index) {
    if (leaving_ || (index > 0 && !wants_another())) break;
    work_through(mistakes[index], fmt::format("Mistake {} of {}: {}.", index + 1, mistakes.size(),
                                              mistakes[index].name));
  }
}

void TerminalLesson::play_drill(const practice::Exercise& drill) {
  const std::string caveat = practice::caveat_for(drill, engine_.tablebase());
  if (!caveat.empty()) {
    console_->say(fmt::format("{}\n'kelso db build --help' tells how to make tables.", caveat));
  }
  work_through(drill, fmt::format("{}. {}", drill.name, drill.advice));
}

void TerminalLesson::choose_drills() {
  while (!leaving_) {
    int number = 0;
    for (const practice::Exercise& drill : practice::standard_drills()) {
      console_->say(fmt::format("{:3}  {:<24} {:2} pieces, to {}{}", ++number, drill.name,
                                drill.start.piece_count(), kelso::to_text(drill.goal),
                                progress_.has_solved(drill) ? "  (done)" : ""));
    }
    const std::string answer = console_->ask("Type a number, a name or 'quit'>").value_or("quit");
    if (answer.empty()) continue;
    if (TypedLine(answer).is("quit")) return;
    std::optional<practice::Exercise> drill;
    try {
      drill = practice::find_drill(answer);
    } catch (const Error&) {
      console_->say(quote(answer) + " is not one of these:");
    }
    if (drill) play_drill(*drill);
  }
}

void TerminalLesson::work_through(const practice::Exercise& exercise, std::string_view heading) {
  practice::Attempt attempt(exercise, style_.colours);
  style_.at_bottom = exercise.learner();
  show_board(attempt);
  console_->say(fmt::format("{}\n{}", heading, task_text(exercise, style_.colours)));
  const std::string prompt = fmt::format("{} to move>", style_.colours.name_of(exercise.learner()));
  bool is_kept = false;
  while (!attempt.is_over() && !leaving_) {
    const std::string line = console_->ask(prompt).value_or("quit");
    if (line.empty()) continue;
    const TypedLine typed(line);
    const bool skips = typed.is("skip") || typed.is("next");
    if (typed.is("quit")) {
      leaving_ = true;
    } else if (typed.is("help")) {
      console_->say(kLessonHelp);
    } else if (typed.is("moves")) {
      console_->say(legal_moves_text(attempt.game()));
    } else if (typed.is("fen")) {
      console_->say(to_fen(attempt.game().position()));
    } else if (typed.is("board") || typed.is("flip")) {
      if (typed.is("flip")) style_.at_bottom = opposite(style_.at_bottom);
      show_board(attempt);
    } else if (typed.is("hint") || typed.is("show")) {
      const practice::Hint hint = attempt.hint(engine_);
      console_->say(fmt::format("Hint: {}. {}", kelso::to_text(hint.move), hint.reason));
      if (typed.is("show")) play_move(attempt, hint.move);
    } else if (typed.may_be_move()) {
      take_move(attempt, typed.as_move());
    } else if (!skips) {
      console_->say(typed.complaint());
    }
    pass_on_warnings();
    // A miss is kept at once, since the learner may leave by Ctrl-C.
    if (!is_kept && (skips || attempt.is_over() || !attempt.is_clean())) {
      keep(exercise, attempt.is_over() && attempt.is_clean());
      is_kept = true;
    }
    if (skips) return;
  }
}

void TerminalLesson::pass_on_warnings() {
  for (const std::string& warning : engine_.take_warnings()) console_->say("Warning: " + warning);
}

void TerminalLesson::take_move(practice::Attempt& attempt, std::string_view text) {
  const Game& game = attempt.game();
  std::optional<Move> move;
  try {
    move = parse_move(game.position(), text, game.capture_rule());
  } catch (const Error& error) {
    console_->say(refusal_text(error, text, game.position(), style_.colours));
  }
  if (move) play_move(attempt, *move);
}

void TerminalLesson::play_move(practice::Attempt& attempt, Move move) {
  const practice::Feedback feedback = attempt.play(engine_, move);
  if (feedback.mark == practice::Mark::Wrong) return console_->say(feedback.text + " Try again.");
  const practice::Exercise& exercise = attempt.exercise();
  show_board(attempt);
  std::vector<std::string> sentences;
  if (feedback.mark == practice::Mark::Right) sentences.emplace_back("Right.");
  if (feedback.reply)
    sentences.push_back(fmt::format("Kelso plays {}.", kelso::to_text(*feedback.reply)));
  if (!feedback.text.empty()) sentences.push_back(feedback.text);
  if (feedback.mark == practice::Mark::Failed) sentences.emplace_back("Not this time.");
  if (feedback.mark == practice::Mark::Solved) {
    sentences.emplace_back(attempt.is_clean() ? "Solved!" : "Solved, with help.");
    if (!exercise.themes.empty())
      sentences.push_back(fmt::format("Themes: {}.", practice::to_text(exercise.themes, ", ")));
  }
  console_->say(fmt::format("{}", fmt::join(sentences, " ")));
}

void TerminalLesson::show_board(const practice::Attempt& attempt) {
  console_->say('\n' + draw_board(attempt.game(), style_));
}

void TerminalLesson::keep(const practice::Exercise& exercise, bool solved) {
  progress_.add(exercise, solved);
  if (progress_file_.empty()) return;
  try {
    progress_ = practice::update_progress(progress_file_, [&](practice::Progress& stored) {
      stored.merge(progress_.text(), "this run");
    });
  } catch (const Error& error) {
    console_->say(fmt::format("Your progress is not saved: {}.", error.what()));
  }
}

bool TerminalLesson::wants_another() {
  const std::string answer =
      console_->ask("Press Enter for the next, or type 'quit'>").value_or("quit");
  leaving_ = !answer.empty() && TypedLine(answer).is("quit");
  return !leaving_;
}

}  // namespace kelso::play

#include "engine/analysis/solution_words.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "engine/analysis/old_notes.hpp"
#include "engine/notation/move_text.hpp"
#include "engine/play/terms.hpp"

namespace kelso::analysis {
namespace {

std::string_view cause_of_halt(proof::Halt halt) {
  if (halt == proof::Halt::Time) return "the time ran out";
  if (halt == proof::Halt::Memory) return "the memory ran out";
  return halt == proof::Halt::Nodes ? "the limit was reached" : "it was stopped";
}

std::string hanging_paragraph(const std::string& label, const std::vector<std::string>& words) {
  constexpr std::size_t kWidth = 79;
  std::string text = label;
  std::size_t column = label.size();
  for (const std::string& word : words) {
    if (column + 1 + word.size() > kWidth) {
      text += '\n' + std::string(label.size(), ' ');
      column = label.size();
    }
    text += ' ' + word;
    column += 1 + word.size();
  }
  return text + '\n';
}

}  // namespace

std::optional<Wdl> published_value(const proof::Solution& solution, const pdn::Record& record) {
  if (record.result == pdn::Result::Unknown) return std::nullopt;
  if (record.result == pdn::Result::Draw) return Wdl::Draw;
  return record.winner() == solution.position.side_to_move() ? Wdl::Win : Wdl::Loss;
}

bool disproves_result(const proof::Solution& solution, const pdn::Record& record) {
  const std::optional<Wdl> value = published_value(solution, record);
  return value && (*value < solution.finding.lower || *value > solution.finding.upper);
}

std::string bound_in_words(const proof::Finding& found, Side mover, const play::Colours& colours) {
  if ((found.lower == Wdl::Draw) == (found.upper == Wdl::Draw)) return "";
  return fmt::format("{} has at least a draw",
                     colours.name_of(found.lower == Wdl::Draw ? mover : opposite(mover)));
}

SolutionWords::SolutionWords(const proof::Solution& solution, pdn::Record record)
    : solution_(&solution), record_(std::move(record)), colours_(play::colours_of(record_)) {}

std::string SolutionWords::outcome() const {
  const proof::Finding& found = solution_->finding;
  if (found.value() == Wdl::Draw) return "Solved: a draw.";
  if (const std::optional<Wdl> value = found.value()) {
    return fmt::format("Solved: a {} for the side to move. {} wins.", kelso::to_text(*value),
                       colours_.name_of(solution_->prover));
  }
  const std::string bound = bound_in_words(found, solution_->position.side_to_move(), colours_);
  return fmt::format("Not solved: {}.{}", cause_of_halt(found.halt),
                     bound.empty() ? "" : ' ' + bound + '.');
}

std::vector<std::string> SolutionWords::remarks() const {
  std::vector<std::string> sentences = remarks_on_first_move();
  if (solution_->defences_left_out > 0)
    sentences.push_back(fmt::format("Defences not shown: {}.", solution_->defences_left_out));
  if (disproves_result(*solution_, record_)) {
    const std::optional<Side> winner = record_.winner();
    sentences.push_back(
        fmt::format("This disproves the published result, {}.",
                    winner ? fmt::format("a win for {}", colours_.name_of(*winner)) : "a draw"));
  } else if (solution_->is_solved() && record_.result != pdn::Result::Unknown) {
    sentences.emplace_back("This agrees with the published result.");
  }
  return sentences;
}

std::vector<std::string> SolutionWords::remarks_on_first_move() const {
  const proof::Solution& solution = *solution_;
  if (solution.tree.moves.empty() || solution.prover != solution.position.side_to_move()) return {};
  const proof::SolutionMove& key = solution.tree.moves.front();
  const std::vector<Move>& seconds = solution.second_solutions;
  const std::vector<Move>& undecided = solution.undecided_moves;
  std::vector<std::string> sentences;
  if (key.is_only) {
    sentences.push_back(fmt::format("Only {} {}.", kelso::to_text(key.move),
                                    solution.goal() == Wdl::Win ? "wins" : "draws"));
  }
  if (!seconds.empty()) {
    sentences.push_back(fmt::format("{}: {}.",
                                    seconds.size() == 1 ? "A second solution" : "Second solutions",
                                    kelso::to_text(seconds, ", ")));
  }
  if (!undecided.empty())
    sentences.push_back(
        fmt::format("First moves not settled: {}.", kelso::to_text(undecided, ", ")));
  if (record_.start == solution.position && !record_.main.plies.empty()) {
    const Move given = record_.main.plies.front().move;
    if (given != key.move && std::ranges::count(seconds, given) == 0 &&
        std::ranges::count(undecided, given) == 0)
      sentences.push_back(fmt::format("The published move {} fails.", kelso::to_text(given)));
  }
  return sentences;
}

std::string SolutionWords::advice() const {
  // More pieces than this take hours to build.
  constexpr int kHandyTables = 6;
  if (solution_->is_solved()) return "";
  const std::string_view means = solution_->finding.halt == proof::Halt::Memory
                                     ? "A larger hash would help"
                                     : "More time would help";
  const int pieces = solution_->table_pieces;
  if (pieces == 0 || pieces > kHandyTables) return fmt::format("{}.", means);
  return fmt::format("{}, and so would larger endgame tables: 'kelso db build --pieces {}'.", means,
                     std::max(pieces + 1, kHandyTables));
}

std::string SolutionWords::conclusion() const {
  std::string text = outcome();
  for (const std::string& remark : remarks()) text += ' ' + remark;
  return solution_->is_solved() ? text : text + ' ' + advice();
}

std::string SolutionWords::as_in_books() const {
  const proof::SolutionLine& main = solution_->tree;
  if (main.moves.empty()) return "";
  std::string text;
  bool has_star = false;
  const auto letter_of = [](std::size_t index) { return static_cast<char>('A' + index - 1); };
  std::vector<const proof::SolutionLine*> lines{&main};
  for (std::size_t index = 0; index < lines.size(); ++index) {
    std::vector<std::string> words;
    for (const proof::SolutionMove& step : lines[index]->moves) {
      std::string letters;
      for (const proof::SolutionLine& variation : step.variations) {
        letters += {letters.empty() ? '(' : ',', letter_of(lines.size())};
        lines.push_back(&variation);
      }
      has_star = has_star || step.is_only;
      words.push_back(kelso::to_text(step.move) + (step.is_only ? "*" : "") +
                      (letters.empty() ? "" : letters + ')'));
    }
    words.back() += '.';
    words.push_back(sign_at(lines[index]->end));
    text += hanging_paragraph(index == 0 ? "   " : fmt::format("({})", letter_of(index)), words);
    if (index == 0 && lines.size() > 1) text += '\n';
  }
  std::string legend = has_star ? "A star marks an only move." : "";
  if (lines.size() > 1)
    legend.append(has_star ? " " : "") += "A letter marks where another defence begins.";
  return legend.empty() ? text : text + '\n' + legend + '\n';
}

pdn::Record SolutionWords::as_record() const {
  pdn::Record record{.start = solution_->position, .rule = solution_->rule, .main = as_pdn_line()};
  if (solution_->is_solved()) {
    record.result =
        solution_->goal() == Wdl::Win ? pdn::win_for(solution_->prover) : pdn::Result::Draw;
  }
  return record;
}

std::string SolutionWords::sign_at(proof::LineEnd end) const {
  const std::string_view name = colours_.name_of(solution_->prover);
  const std::string_view result = solution_->goal() == Wdl::Win ? "wins" : "holds";
  switch (end) {
    case proof::LineEnd::Won:
      return fmt::format("{} has won.", name);
    case proof::LineEnd::Drawn:
      return "Drawn by rule.";
    case proof::LineEnd::Repeats:
      return fmt::format("{} holds by repeating.", name);
    case proof::LineEnd::Tables:
      return fmt::format("{} {}, by the tables.", name, result);
    case proof::LineEnd::MainLine:
      return "Into the main line.";
    case proof::LineEnd::Variation:
      return "Into another variation.";
    case proof::LineEnd::Cut:
      break;
  }
  return fmt::format("And so on: {} {}.", name, result);
}

pdn::Line SolutionWords::as_pdn_line(const proof::SolutionLine& line) const {
  pdn::Line written;
  for (const proof::SolutionMove& step : line.moves) {
    pdn::Ply ply{.move = step.move, .marks = step.is_only ? "*" : ""};
    for (const proof::SolutionLine& variation : step.variations)
      ply.variations.push_back(as_pdn_line(variation));
    written.plies.push_back(std::move(ply));
  }
  if (!written.plies.empty())
    written.plies.back().comments = {fmt::format("{} {}", kNoteOpening, sign_at(line.end))};
  return written;
}

}  // namespace kelso::analysis

#include <fmt/format.h>

#include "engine/endgame/move_values.hpp"
#include "engine/notation/move_text.hpp"
#include "protocol/cli/common/position_input.hpp"
#include "protocol/cli/db/db_commands.hpp"

namespace kelso::cli {
namespace {

// `without_rule` is the value without the 80-ply rule, if that is known.
std::string probe_text(Outcome outcome, std::optional<Wdl> without_rule) {
  if (outcome.value != Wdl::Draw)
    return fmt::format("{} {}", to_text(outcome.value), outcome.plies);
  if (!without_rule) return "draw maybe-spoiled";
  return without_rule == Wdl::Draw ? "draw"
                                   : fmt::format("draw spoiled-{}", to_text(*without_rule));
}

// A value may be known where its distance is not, for want of a DTZ file.
std::string probe_text(const Tablebase& tablebase, const Position& position) {
  const std::optional<Wdl> value = tablebase.value(position);
  const std::optional<Outcome> outcome =
      value == Wdl::Draw ? Outcome{Wdl::Draw, 0} : tablebase.outcome(position);
  if (outcome) return probe_text(*outcome, tablebase.value_without_rule(position));
  return std::string(value ? to_text(*value) : "unknown");
}

std::string probed_moves_text(const Tablebase& tablebase, const Position& position) {
  Game game(position);
  const std::vector<MoveValue> moves =
      move_values(tablebase, game, tablebase.rank_moves(game).value_or(std::vector<RankedMove>()));
  if (moves.empty()) return "";
  std::string text;
  for (const MoveValue& move : moves) {
    const std::optional<Wdl> reply = tablebase.value_without_rule(position.after(move.move));
    text += fmt::format("move {} {}\n", to_text(move.move),
                        probe_text(move.outcome, reply ? std::optional(-*reply) : std::nullopt));
  }
  if (const std::optional<int> plies = moves.front().plies_to_end)
    text += fmt::format("{} in {}\n", *plies % 2 == 1 ? "wins" : "loses", (*plies + 1) / 2);

  // A drawn line goes nowhere, so its start is enough.
  constexpr int kDrawnPlies = 12;
  const int plies = moves.front().outcome.value == Wdl::Draw ? kDrawnPlies : kMaxGamePlies;
  game.play(moves.front().move);
  for (const Move move : tablebase.best_line(game, plies - 1)) game.play(move);
  return text + fmt::format("line {}\n", to_text(game.moves()));
}

void print_probe(const Tablebase& tablebase, const Position& position, bool with_moves) {
  std::string answer;
  do {
    answer = probe_text(tablebase, position) + '\n';
    if (with_moves) answer += probed_moves_text(tablebase, position);
  } while (tablebase.drop_changed_files());
  fmt::print("{}", answer);
}

}  // namespace

ExitStatus run_db_probe(Arguments arguments) {
  std::vector<std::string> words;
  CommandLine line(
      {.usage = "kelso db probe [--dir DIR] [POSITION | FILE...]",
       .description =
           "Prints win, draw, loss or unknown for the side to move. The number after a win or a\n"
           "loss is the plies to the next capture or man move. For a position given here it adds\n"
           "the value of each move, and the best line. A game stands for its last position.",
       .example = "kelso db probe B:W10,30:BK19,28"});
  line.option("[POSITION...]",
              "a FEN and any moves, or files of FENs, moves or PDN (default: standard input)",
              [&](const std::string& word) { words.push_back(word); });
  const FolderOption folder(line);
  if (!line.parse(arguments)) return ExitStatus::Done;
  if (words.empty()) words.emplace_back("-");

  const Tablebase tablebase(folder.to_read());
  const std::size_t shown = print_warnings(tablebase.warnings());
  ExitStatus status = ExitStatus::Done;
  if (are_file_names(words)) {
    // A bad record still gets an answer, so that the answers stay in step with the questions.
    status = answer_each_record(words, [&](const std::optional<Position>& position) {
      position ? print_probe(tablebase, *position, false) : fmt::print("unknown\n");
    });
  } else {
    print_probe(tablebase, spelt_position(words), true);
  }
  print_warnings(tablebase.warnings(), shown);
  return status;
}

}  // namespace kelso::cli

#include "protocol/text/uci/uci_replies.hpp"

#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/notation/diagram.hpp"
#include "engine/notation/fen.hpp"
#include "engine/notation/move_text.hpp"
#include "engine/notation/square_text.hpp"
#include "engine/options.hpp"
#include "engine/support/text.hpp"
#include "engine/support/version.hpp"

namespace kelso::uci {
namespace {

std::string type_and_default(const Option& option) {
  const std::string value = option.value_in(Settings{});
  if (const auto* number = std::get_if<Option::Number>(&option.kind)) {
    return fmt::format("spin default {} min {} max {}", value, number->min, number->max);
  }
  if (std::holds_alternative<Option::Switch>(option.kind)) return "check default " + value;
  if (std::holds_alternative<Option::Button>(option.kind)) return "button";
  return "string default " + (value.empty() ? "<empty>" : value);
}

std::string score_words(Score score) {
  const auto moves = moves_to_end(score);
  return moves ? fmt::format("mate {}", *moves) : fmt::format("cp {}", score.value());
}

std::string standing(const Game& game) {
  const std::string_view mover = to_text(game.position().side_to_move());
  const auto ending = game.ending();
  if (!ending) return fmt::format("{} to move", mover);
  if (ending == Ending::NoMoves) return fmt::format("{} cannot move, and has lost", mover);
  if (ending == Ending::Repetition) return "Drawn by repetition";
  return fmt::format("Drawn: {} plies with no capture and no man move", kQuietPlyLimit);
}

}  // namespace

std::string identity_lines() {
  std::string lines = fmt::format("id name Kelso {}\nid author the Kelso authors\n", version());
  for (const Option& option : all_options()) {
    lines += fmt::format("option name {} type {}\n", option.name, type_and_default(option));
  }
  return lines;
}

std::string info_lines(const SearchResult& result) {
  if (result.lines.empty()) return "info depth 0 score mate 0\n";
  std::string text;
  for (int rank = 0; const Line& line : result.lines) {
    text += fmt::format(
        "info depth {} seldepth {} multipv {} score {} nodes {} nps {} hashfull {} tbhits {} "
        "time {} pv {}\n",
        result.depth.value(), result.selective_depth, ++rank, score_words(line.score), result.nodes,
        result.nodes_per_second(), result.hash_permille, result.tablebase_hits,
        result.time.count() / 1000, to_text(line.moves));
  }
  if (const std::optional<Wdl> spoiled = result.lines.front().spoiled)
    text += fmt::format("info string a {} without the 80-ply rule\n", to_text(*spoiled));
  return text;
}

std::string bestmove_line(const SearchResult& result, bool with_ponder_move) {
  const auto move = result.best_move();
  const auto reply = with_ponder_move ? result.expected_reply() : std::nullopt;
  return "bestmove " + (move ? to_text(*move) : "(none)") +
         (reply ? " ponder " + to_text(*reply) : "");
}

std::string game_description(const Game& game) {
  return fmt::format("{}FEN: {}\n{}\n", to_diagram(game.position()), to_fen(game.position()),
                     standing(game));
}

std::string limits_description(const SearchLimits& limits) {
  std::vector<std::string> parts;
  if (limits.depth) parts.push_back(fmt::format("depth {}", limits.depth->value()));
  if (limits.nodes) parts.push_back(fmt::format("{} nodes", *limits.nodes));
  if (limits.mate) parts.push_back("a win in " + counted(*limits.mate, "move"));
  if (limits.move_time) parts.push_back(fmt::format("{} ms", limits.move_time->count()));
  if (const auto& clock = limits.clock) {
    parts.push_back(
        fmt::format("a clock of {}+{} ms", clock->remaining.count(), clock->increment.count()));
    if (clock->moves_to_go) parts.back() += " for " + counted(*clock->moves_to_go, "move");
  }
  if (parts.empty()) parts.emplace_back("no limit");
  if (!limits.only_moves.empty()) parts.push_back("among " + to_text(limits.only_moves));
  return fmt::format("{}", fmt::join(parts, ", "));
}

std::string help_text() {
  std::string text = R"(Commands:
  position startpos|fen FEN [moves M...]   set the game: position startpos moves 11-15 23-19
  go [LIMIT...]                            search: go movetime 1000
      depth N, nodes N, mate N, movetime MS, btime MS, wtime MS, binc MS, winc MS,
      movestogo N, infinite, ponder, searchmoves M...
  stop, ponderhit                          end the search, or put it on the clock
  d, moves, eval                           show the board, the legal moves, the evaluation
  go perft N, bench                        count move sequences, or time the search
  setoption name NAME [value V]            change an option
  debug on|off                             say how each command was understood
  uci, isready, ucinewgame, help, quit
Options:
)";
  for (const Option& option : all_options()) {
    text += fmt::format("  {:<15} {}\n", option.name, option.help);
  }
  return text;
}

}  // namespace kelso::uci

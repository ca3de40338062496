#include <cstdlib>
#include <iostream>
#include <memory>
#include <optional>
#include <random>
#include <utility>

#include <fmt/format.h>

#include "engine/notation/fen.hpp"
#include "engine/platform/files.hpp"
#include "protocol/cli/commands.hpp"
#include "protocol/cli/common/command_line.hpp"
#include "protocol/cli/common/progress_line.hpp"
#include "protocol/cli/play/coin_toss.hpp"
#include "protocol/cli/play/terminal_game.hpp"

namespace kelso::cli {
namespace {

// What is not given here comes from the saved game, or else is the default.
struct PlayRequest {
  std::optional<bool> person_first;
  std::optional<play::Colours> colours;
  std::optional<std::string> fen;
  std::string pdn_file;
  std::string book_file;
  int level = -1;
  int move_time_ms = 1000;
  int seed = 0;
  bool two_players = false;
  bool strict = false;
  bool max_capture = false;
};

bool output_takes_colour() {
  const auto variable = [](const char* name) {
    const char* value = std::getenv(name);
    return std::string_view(value == nullptr ? "" : value);
  };
  return is_terminal(stdout) && variable("NO_COLOR").empty() && variable("TERM") != "dumb";
}

// Fills in the game and its terms. Returns whether it is one taken up from the file.
bool choose_game(const PlayRequest& request, play::GameSetup& setup) {
  setup.record = play::new_game_record(request.fen ? parse_fen(*request.fen) : Position::start());
  if (request.pdn_file.empty()) return false;
  setup.file = std::make_unique<play::SaveFile>(path_from_text(request.pdn_file));
  const std::optional<pdn::Record>& saved = setup.file->games.unfinished_game();
  if (!saved || (request.fen && saved->start != setup.record.start)) return false;
  setup.record = *saved;
  setup.terms = play::terms_of(*saved);
  setup.file->games.take_up_unfinished_game();
  return true;
}

void apply_flags(const PlayRequest& request, play::GameSetup& setup) {
  play::Terms& terms = setup.terms;
  const Side first = setup.record.start.side_to_move();
  if (request.person_first) terms.engine_side = *request.person_first ? opposite(first) : first;
  if (request.two_players) terms.engine_side.reset();
  if (request.level >= 0) terms.level = request.level;
  terms.colours = request.colours.value_or(terms.colours);
  terms.strict |= request.strict;
  if (request.max_capture && setup.record.rule != CaptureRule::MostPieces) {
    if (!setup.record.main.plies.empty()) {
      throw Error("the saved game was begun without --max-capture, and cannot change its rules");
    }
    setup.record.rule = CaptureRule::MostPieces;
  }
}

void play_game(const PlayRequest& request) {
  play::GameSetup setup{.move_time = Milliseconds(request.move_time_ms),
                        .book_file = request.book_file,
                        .seed = request.seed,
                        .in_colour = output_takes_colour()};
  const bool resumed = choose_game(request, setup);
  apply_flags(request, setup);

  play::Console console(std::cin, std::cout, !is_terminal(stdin));
  Random random(request.seed != 0 ? request.seed : std::random_device{}());
  const Side first = setup.record.start.side_to_move();
  if (resumed) {
    console.say(fmt::format("Taking up the game in {}.", quote(request.pdn_file)));
  } else if (request.two_players) {
    toss_between_people(console, random, first, setup.terms.colours);
  } else if (!request.person_first) {
    setup.terms.engine_side = toss_for_sides(console, random, first, setup.terms.colours);
    if (!setup.terms.engine_side) return;
  }
  play::TerminalGame(std::move(setup), console).play();
}

ExitStatus run_play(Arguments arguments) {
  constexpr int kMaxInt = 2'000'000'000;
  PlayRequest request;
  CommandLine line(
      {.usage = "kelso play [OPTION...]",
       .description = "Plays a game with you in the terminal, or lets two people play.",
       .example = "kelso play --as first --level 2 --pdn games.pdn"});
  line.option("--as first|second", "when you move (default: a coin toss decides who chooses)",
              [&](const std::string& word) {
                if (word != "first" && word != "second")
                  throw Error("--as must be first or second, not " + quote(word));
                request.person_first = word == "first";
              });
  line.integer("--level N",
               fmt::format("from 0, for a small child, to {}, full strength (default: {})",
                           kFullSkill, play::kDefaultLevel),
               request.level, 0, kFullSkill);
  line.flag("--two-players", "two people play each other", request.two_players);
  line.option("--fen FEN", "the position to start from",
              [&](const std::string& fen) { request.fen = fen; });
  line.text("--pdn FILE",
            "save the game after each move; take up FILE's last game if it is unfinished",
            request.pdn_file);
  line.option(
      "--colours SET", "red-black (default), black-white or red-white; the first named moves first",
      [&](const std::string& word) {
        request.colours = play::to_colours(word);
        if (!request.colours)
          throw Error("--colours must be red-black, black-white or red-white, not " + quote(word));
      });
  line.flag("--strict", "a missed jump forfeits the game", request.strict);
  line.flag("--max-capture", "allow only the jumps that take the most pieces", request.max_capture);
  line.integer("--movetime MS", "the most that Kelso thinks about a move (default: 1000)",
               request.move_time_ms, 1, kMaxInt);
  line.text("--book FILE", "an opening book for the top level (default: the embedded one)",
            request.book_file);
  line.integer("--seed N", "repeat the coin toss and Kelso's random choices", request.seed, 1,
               kMaxInt);
  if (!line.parse(arguments)) return ExitStatus::Done;
  if (request.two_players && request.person_first)
    throw UsageError("--as has no meaning with --two-players");
  if (request.pdn_file == "-") throw UsageError("--pdn needs a file");
  play_game(request);
  return ExitStatus::Done;
}

}  // namespace

Command play_command() {
  return {"play", "play a game in the terminal", run_play};
}

}  // namespace kelso::cli

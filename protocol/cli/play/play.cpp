#include <cstdlib>
#include <iostream>
#include <memory>
#include <optional>
#include <random>
#include <utility>

#include <fmt/format.h>

#include "engine/games/openings.hpp"
#include "engine/notation/fen.hpp"
#include "engine/notation/move_text.hpp"
#include "engine/platform/files.hpp"
#include "protocol/cli/commands.hpp"
#include "protocol/cli/common/command_line.hpp"
#include "protocol/cli/common/progress_line.hpp"
#include "protocol/cli/play/coin_toss.hpp"
#include "protocol/cli/play/lesson_flags.hpp"
#include "protocol/cli/play/terminal_game.hpp"

namespace kelso::cli {
namespace {

// What is not given here comes from the saved game, or else is the default.
struct PlayRequest {
  std::optional<bool> person_first;
  std::optional<play::Colours> colours;
  std::optional<std::string> fen;
  std::optional<std::string> ballot;
  std::string pdn_file;
  std::string book_file;
  int level = -1;
  int move_time_ms = 1000;
  int seed = 0;
  bool two_players = false;
  bool strict = false;
  bool max_capture = false;
  LessonFlags lesson;

  bool sets_terms_of_game() const {
    return person_first || fen || ballot || !pdn_file.empty() || !book_file.empty() || level >= 0 ||
           two_players || strict || max_capture;
  }
};

bool output_takes_colour() {
  const auto variable = [](const char* name) {
    const char* value = std::getenv(name);
    return std::string_view(value == nullptr ? "" : value);
  };
  return is_terminal(stdout) && variable("NO_COLOR").empty() && variable("TERM") != "dumb";
}

pdn::Record new_record(const PlayRequest& request, Random& random) {
  if (!request.ballot)
    return play::new_game_record(request.fen ? parse_fen(*request.fen) : Position::start());
  const Opening ballot = random.pick(load_openings(
      *request.ballot == "random" ? "3move" : *request.ballot,
      {.captures = request.max_capture ? CaptureRule::MostPieces : CaptureRule::Free}));
  print_note(ballot.warnings);
  return play::new_game_record(ballot.game, ballot.name);
}

// Fills in the game and its terms. Returns whether it is one taken up from the file.
bool choose_game(const PlayRequest& request, play::GameSetup& setup, Random& random) {
  setup.record = new_record(request, random);
  if (request.pdn_file.empty()) return false;
  setup.file = std::make_unique<play::SaveFile>(path_from_text(request.pdn_file));
  const std::optional<pdn::Record>& saved = setup.file->games.unfinished_game();
  if (!saved || request.ballot || (request.fen && saved->start != setup.record.start)) return false;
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

// A script's input has no answer to this.
void offer_retry(const PlayRequest& request, const play::CasualGame& game, play::Console& console) {
  if (!game.is_over() || game.game().plies() == 0 || !is_terminal(stdin)) return;
  if (!console.confirms("Would you like to retry your mistakes?")) return;
  play::TerminalLesson(
      {game.terms().colours, output_takes_colour(), request.lesson.progress_file()}, console)
      .retry_mistakes(game.record());
}

void play_game(const PlayRequest& request, play::Console& console) {
  play::GameSetup setup{.move_time = Milliseconds(request.move_time_ms),
                        .book_file = request.book_file,
                        .seed = request.seed,
                        .in_colour = output_takes_colour()};
  Random random(request.seed != 0 ? request.seed : std::random_device{}());
  const bool resumed = choose_game(request, setup, random);
  apply_flags(request, setup);

  if (request.ballot) {
    const Game given = setup.record.game();
    console.say(fmt::format("The opening is {}{}{}.", printable(setup.record.tag("Opening")),
                            given.plies() == 0 ? "" : ": ", to_text(given.moves())));
  }
  const Side first = setup.record.start.side_to_move();
  if (resumed) {
    console.say(fmt::format("Taking up the game in {}.", quote(request.pdn_file)));
  } else if (request.two_players) {
    toss_between_people(console, random, first, setup.terms.colours);
  } else if (!request.person_first) {
    setup.terms.engine_side = toss_for_sides(console, random, first, setup.terms.colours);
    if (!setup.terms.engine_side) return;
  }
  play::TerminalGame game(std::move(setup), console);
  game.play();
  offer_retry(request, game.game(), console);
}

ExitStatus run_play(Arguments arguments) {
  constexpr int kMaxInt = 2'000'000'000;
  PlayRequest request;
  CommandLine line(
      {.usage = "kelso play [OPTION...]",
       .description =
           "Plays a game with you in the terminal, or lets two people play. It also sets\n"
           "you puzzles, standard endings, and the mistakes of your own game.",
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
  line.option("--ballot OPENING",
              "start from this ballot or opening, or draw one by lot from a deck such as 3move",
              [&](const std::string& word) { request.ballot = word; });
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
  request.lesson.add_to(line);
  if (!line.parse(arguments)) return ExitStatus::Done;
  if (request.two_players && request.person_first)
    throw UsageError("--as has no meaning with --two-players");
  if (request.pdn_file == "-") throw UsageError("--pdn needs a file");
  if (request.fen && request.ballot) throw UsageError("give either --fen or --ballot");
  play::Console console(std::cin, std::cout, !is_terminal(stdin));
  if (!request.lesson.replace_game()) {
    play_game(request, console);
  } else if (request.sets_terms_of_game()) {
    throw UsageError("the flags of a game, such as --level, have no meaning in training");
  } else {
    request.lesson.carry_out(request.colours, output_takes_colour(), console);
  }
  return ExitStatus::Done;
}

}  // namespace

Command play_command() {
  return {"play", "play a game, or train, in the terminal", run_play};
}

}  // namespace kelso::cli

#include "bench/match/match.hpp"

#include <cstdio>
#include <limits>

#include <fmt/format.h>

#include "bench/match/summary.hpp"
#include "engine/games/decks/decks.hpp"
#include "engine/platform/files.hpp"
#include "protocol/cli/commands.hpp"
#include "protocol/cli/common/command_line.hpp"
#include "protocol/cli/common/destination.hpp"
#include "protocol/cli/match/engine_words.hpp"
#include "protocol/cli/match/match_progress.hpp"
#include "protocol/remote/remote_entrant.hpp"

namespace kelso::cli {
namespace {

// A sequential test has no length of its own, but a schedule needs one.
constexpr std::int64_t kDefaultSprtGames = 1'000'000;

struct MatchArguments {
  std::vector<CommandLine::Words> engines;
  CommandLine::Words shared;
  std::optional<match::Limit> limit;
  std::string openings = "3move";
  OpeningRules opening_rules;
  std::int64_t games = 0;
  match::MatchPlan plan;
  match::RunSettings run;
  remote::LinkSettings link;
  std::string pdn_file;
  std::string log_file;
  bool resume = false;
  bool force = false;
  bool max_capture = false;
  bool json = false;
  bool quiet = false;
};

void declare_match_players(CommandLine& line, MatchArguments& given) {
  line.repeated("--engine WORD...",
                "cmd=PATH, then any of name=N, arg=A (once for each argument), dir=D, "
                "proto=uci|hub|ugi, option.NAME=V, and a limit of its own: tc=, movetime=, nodes= "
                "or depth=",
                [&](const auto& words) { given.engines.push_back(words); });
  line.repeated("--each WORD...", "words for every engine", [&](const auto& words) {
    given.shared.insert(given.shared.end(), words.begin(), words.end());
  });
  const auto limit = [&](std::string_view name, std::string_view help) {
    line.option(name, help, [&given, name](const std::string& value) {
      if (given.limit) throw Error("give only one of --tc, --movetime, --nodes and --depth");
      given.limit = match::parse_limit(name.substr(2, name.find(' ') - 2), value);
    });
  };
  limit("--tc [MOVES/]SECONDS[+INC]", "a clock, such as 10+0.1 or 40/60");
  limit("--movetime MS", "a fixed time for each move");
  limit("--nodes N", "a fixed number of nodes for each move");
  limit("--depth D", "a fixed depth for each move");
}

void declare_match_schedule(CommandLine& line, MatchArguments& given) {
  match::MatchPlan& plan = given.plan;
  line.text("--openings SET",
            "3move (the default), 2move, 11man, unbalanced, names or numbers, or a file",
            given.openings);
  line.integer("--opening-plies N", "play no more than N plies of each opening",
               given.opening_rules.max_plies, 0, kMaxGamePlies);
  line.integer("--games N", "games between each two engines (default: each opening twice)",
               given.games, 1, match::kMaxMatchGames);
  line.flag("--gauntlet", "the first engine meets each other one (default: round robin)",
            plan.gauntlet);
  line.option("--seed N", "shuffle the openings", [&](const std::string& value) {
    plan.seed = parse_integer(value, "--seed", 0, std::numeric_limits<std::int64_t>::max());
  });
  line.option("--sprt ELO0,ELO1[,ALPHA,BETA]",
              "stop once the first engine's lead is shown to be one of these",
              [&](const std::string& value) { plan.sprt = match::parse_sprt(value); });
  line.option("--shard I/N", "play the Ith of N parts of the schedule",
              [&](const std::string& value) { given.run.shard = match::parse_shard(value); });
}

void declare_match_refereeing(CommandLine& line, MatchArguments& given) {
  match::RefereeRules& rules = given.plan.rules;
  line.option("--timeout SECONDS", "the longest wait where no clock applies (default: 60)",
              [&](const std::string& value) {
                rules.timeout = match::parse_seconds(value, "--timeout", 0.001);
                given.link.greeting_timeout = given.link.ready_timeout = rules.timeout;
              });
  line.option("--margin MS", "the overrun allowed (default: 0 on a clock, 1000 for --movetime)",
              [&](const std::string& value) {
                rules.margin =
                    std::chrono::milliseconds(parse_integer(value, "--margin", 0, 1'000'000'000));
              });
  line.option("--adjudicate-win CP,MOVES[,FIRST]",
              "end a game once both engines see such a lead, from move FIRST on",
              [&](const auto& value) { rules.adjudication.win = match::parse_score_rule(value); });
  line.option("--adjudicate-draw CP,MOVES[,FIRST]", "or once neither sees a greater one",
              [&](const auto& value) { rules.adjudication.draw = match::parse_score_rule(value); });
  line.flag("--max-capture", "allow only the jumps that take the most pieces", given.max_capture);
}

void declare_match_running(CommandLine& line, MatchArguments& given) {
  line.integer("--concurrency N", "games at once (default: 1)", given.run.concurrency, 1, 1024);
  line.text("--pdn FILE", "save each game as it ends", given.pdn_file);
  line.flag("--resume", "play the games that the PDN file lacks", given.resume);
  add_force_flag(line, given.force);
  line.text("--log FILE", "append all traffic with the engines", given.log_file);
  line.flag("--json", "print the results as one JSON object", given.json);
  line.flag("--quiet", "print no line for each game, forfeits aside", given.quiet);
}

// Each has a name and a limit.
std::vector<EngineWords> read_engines(const MatchArguments& given) try {
  if (given.engines.size() < 2) throw Error("give --engine at least twice");
  std::vector<EngineWords> engines;
  engines.reserve(given.engines.size());
  for (const auto& words : given.engines) engines.push_back(read_engine_words(given.shared, words));
  name_engines(engines);
  for (auto& [spec, limit] : engines) {
    if (!limit) limit = given.limit;
    if (!limit) throw Error("give one of --tc, --movetime, --nodes and --depth");
    if (given.max_capture) spec.options.push_back({"MaxCapture", "true"});
  }
  return engines;
} catch (const Error& error) {
  throw UsageError(error.what());
}

void check_match_usage(const MatchArguments& given) {
  if (given.resume && given.pdn_file.empty()) throw UsageError("--resume needs --pdn FILE");
  if (given.plan.sprt && given.engines.size() != 2) {
    throw UsageError("--sprt needs exactly two engines");
  }
  if (given.plan.sprt && given.run.shard.count > 1) {
    throw UsageError("a shard cannot decide a test: give --sprt to 'kelso report' instead");
  }
}

void check_match_outputs(const MatchArguments& given, std::span<const EngineWords> engines) {
  std::vector<std::string> inputs;
  if (!built_in_deck(given.openings)) inputs.push_back(given.openings);
  for (const EngineWords& engine : engines) {
    for (const auto& file : files_of(engine.spec)) inputs.push_back(to_text(file.path));
  }
  for (const std::string& output : {given.pdn_file, given.log_file}) {
    if (!output.empty() && is_among_inputs(output, inputs)) {
      throw UsageError("'" + output + "' is both an input and an output");
    }
  }
  if (!given.log_file.empty() && is_same_file(given.log_file, given.pdn_file)) {
    throw UsageError("--log and --pdn name the same file");
  }
}

void plan_games(MatchArguments& given) {
  if (given.max_capture) given.opening_rules.captures = CaptureRule::MostPieces;
  given.plan.openings = load_openings(given.openings, given.opening_rules);
  for (const Opening& opening : given.plan.openings) print_note(opening.warnings);
  if (given.games == 0) {
    given.games = given.plan.sprt ? kDefaultSprtGames : 2 * std::ssize(given.plan.openings);
  }
  if (given.games % 2 == 1) {
    print_note(fmt::format("note: games come in pairs, so there will be {}\n", ++given.games));
  }
  given.plan.rounds = given.games / 2;
}

// Returns whether the match was played to its end.
bool play_showing_games(match::Match& match, const MatchArguments& given, std::atomic<bool>& stop) {
  MatchProgress progress(match, given.run.shard, given.quiet);
  match::RunSettings settings = given.run;
  settings.pdn_file = path_from_text(given.pdn_file);
  if (given.force) settings.existing = match::ExistingGames::Replace;
  if (given.resume) settings.existing = match::ExistingGames::Resume;
  settings.stop = &stop;
  settings.on_game = [&](const match::ScheduledGame& scheduled, const match::PlayedGame& game) {
    progress.show(scheduled, game.verdict);
  };
  return match.play(settings);
}

void print_results(const match::Scoreboard& scores, bool json) {
  const std::string text = json ? results_json(scores) + '\n' : results_text(scores);
  // A failure is reported later, and must not hide why the match has stopped.
  std::fwrite(text.data(), 1, text.size(), stdout);
  std::fflush(stdout);
}

void play_and_report(match::Match& match, const MatchArguments& given) {
  const match::Scoreboard& scores = match.scores();
  const std::string advice =
      given.pdn_file.empty() ? "" : "; run the same command with --resume to go on";
  const GracefulStop stop;
  try {
    if (!play_showing_games(match, given, stop.flag())) throw Error("interrupted");
  } catch (const match::Withdrawal& error) {
    if (scores.games() == 0) throw;
    throw Error(error.kind(), fmt::format("{}\nThe match has stopped after {}, with no verdict{}",
                                          error.what(), counted(scores.games(), "game"), advice));
  } catch (const Error& error) {
    // Whatever ends a match that has begun sets the flag.
    if (!stop.is_asked_for()) throw;
    print_results(scores, given.json);
    throw Error(error.kind(), error.what() + advice);
  }
  print_results(scores, given.json);
  if (scores.sprt() && !scores.is_decided() && match.is_exhausted()) {
    print_note("warning: the games only repeat, so the test cannot decide; give more openings\n");
  }
}

ExitStatus run_match(Arguments arguments) {
  MatchArguments given;
  CommandLine line(
      {.usage = "kelso match --engine cmd=PATH [WORD...] --engine ... LIMIT [OPTION...]",
       .description = "Plays engines against each other, each opening with both colours. LIMIT is "
                      "one of --tc,\n--movetime, --nodes and --depth.",
       .example = "kelso match --engine cmd=./new --engine cmd=./old --tc 1+0.01 "
                  "--openings unbalanced \\\n      --sprt 0,5 --concurrency 4 --pdn games.pdn"});
  declare_match_players(line, given);
  declare_match_schedule(line, given);
  declare_match_refereeing(line, given);
  declare_match_running(line, given);
  if (!line.parse(arguments)) return ExitStatus::Done;
  const std::vector<EngineWords> engines = read_engines(given);
  check_match_usage(given);
  check_match_outputs(given, engines);
  plan_games(given);

  std::optional<remote::TrafficLog> log;
  if (!given.log_file.empty()) given.link.log = &log.emplace(path_from_text(given.log_file));
  for (const auto& [spec, limit] : engines) {
    given.plan.entrants.push_back(remote_entrant(spec, *limit, given.link));
  }
  match::Match match(given.plan);
  play_and_report(match, given);
  return ExitStatus::Done;
}

}  // namespace

Command match_command() {
  return {"match", "play engines against each other and measure the difference", run_match};
}

}  // namespace kelso::cli

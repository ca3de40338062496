#include <algorithm>

#include "engine/support/text.hpp"
#include "tests/support/run_program.hpp"
#include "tests/support/testing.hpp"

namespace kelso::test {
namespace {

// The replies to a piped script, without the search's progress.
std::string answers_to(std::string_view script) {
  const ProgramRun run = run_kelso({}, script);
  CHECK(run.status == 0);
  std::string answers;
  for (const std::string_view line : split(run.out, '\n')) {
    if (line.empty() || line.starts_with("info depth")) continue;
    answers.append(line.substr(0, line.find(" ponder "))).append("\n");
  }
  return answers;
}

// The engine at the other end of a pipe, for talk in which timing matters.
class Conversation {
 public:
  Conversation() : engine_({.program = KELSO_PROGRAM}) { say("setoption name Hash value 1"); }

  void say(std::string_view lines) { REQUIRE(engine_.write_line(lines)); }

  // Reads up to a line that starts with `start`. No bestmove may come before it.
  std::string await(std::string_view start) {
    while (true) {
      const auto line = engine_.read_line(std::chrono::seconds(60));
      REQUIRE(line);
      if (line->starts_with(start)) return *line;
      REQUIRE_MESSAGE(!line->starts_with("bestmove"), *line);
    }
  }

  void expect_no_move() {
    while (const auto line = engine_.read_line(std::chrono::milliseconds(100))) {
      REQUIRE_MESSAGE(!line->starts_with("bestmove"), *line);
    }
  }

  ChildProcess& process() { return engine_; }

 private:
  ChildProcess engine_;
};

}  // namespace

TEST_CASE("uci names the engine and its options") {
  const std::string answers = answers_to("uci\nisready\n");
  CHECK(answers.starts_with("id name Kelso "));
  CHECK_CONTAINS(answers, "option name Hash type spin default 64 min 1 max 131072\n");
  CHECK_CONTAINS(answers, "option name Clear Hash type button\n");
  CHECK(answers.ends_with("uciok\nreadyok\n"));
}

TEST_CASE("even one node gives a scored line before the move") {
  const std::string out = run_kelso({}, "position fen B:W18:B14\ngo nodes 1\n").out;
  CHECK(out.starts_with("info depth 1 seldepth 1 multipv 1 score mate 1 nodes 1 nps "));
  CHECK(out.ends_with(" pv 14x23\nbestmove 14x23\n"));
}

TEST_CASE("a piped script gets every answer in order") {
  CHECK(answers_to("\xEF\xBB\xBFgo depth 9 searchmoves 9-13\r\n\r\n"
                   "position\tstartpos moves 11-15 22-18\n  go  depth 5\nmoves\n"
                   "position fen W:W:B1\ngo movetime 0\n"
                   "position fen B:W21:B4\ngo btime -5 wtime 0") ==
        "bestmove 9-13\nbestmove 15x22\n15x22\nbestmove (none)\nbestmove 4-8\n");
}

TEST_CASE("stop belongs to the last go before it") {
  const std::string out =
      run_kelso({}, "stop\nponderhit\ngo depth 9\ngo infinite\nstop\ngo depth 10\n").out;
  CHECK(out.find("info depth 9 ") < out.find("bestmove"));
  CHECK_CONTAINS(out, "info depth 10 ");
  CHECK(std::ranges::count(split_words(out), "bestmove") == 3);
}

TEST_CASE("the end of input and quit stop what would never end") {
  for (const char* script :
       {"go infinite\n", "go\n", "go ponder btime 99999999\n", "go depth 99\nquit\ngo depth 1\n"}) {
    CHECK(std::ranges::count(split_words(answers_to(script)), "bestmove") == 1);
  }
  CHECK_CONTAINS(answers_to("go perft 40\nquit\n"), "error: perft was stopped");
}

TEST_CASE("during a search isready is answered at once, and setoption waits") {
  Conversation engine;
  engine.say("go infinite\nsetoption name MultiPV value 2\nisready");
  engine.await("readyok");
  engine.say("isready");
  engine.await("readyok");
  engine.say("stop\ngo depth 1");
  engine.await("bestmove");
  CHECK_CONTAINS(engine.await("info"), "multipv 1");
  CHECK_CONTAINS(engine.await("info"), "multipv 2");
}

TEST_CASE("a search that has ended keeps its answer until it is released") {
  Conversation engine;
  engine.say("position fen B:W18:B14\ngo infinite");
  engine.expect_no_move();
  engine.say("stop");
  CHECK(engine.await("bestmove") == "bestmove 14x23");
  engine.say("go ponder depth 1");
  engine.await("info depth 1");
  engine.expect_no_move();
  engine.say("ponderhit");
  CHECK(engine.await("bestmove") == "bestmove 14x23");
  engine.say("ponderhit\nstop\nposition startpos\ngo ponder movetime 1");
  engine.expect_no_move();
  engine.say("ponderhit");
  CHECK_CONTAINS(engine.await("bestmove"), " ponder ");
}

TEST_CASE("the engine ends when nobody is listening") {
  Conversation engine;
  engine.say("go movetime 10000000");
  engine.await("info");
  engine.process().close_output();
#ifdef _WIN32
  // With no SIGPIPE to end it, the engine gives up its search and lasts as long as its input.
  engine.process().close_input();
#endif
  CHECK(engine.process().wait(std::chrono::seconds(60)));
}

TEST_CASE("a refused position is never searched") {
  for (const std::string& bad :
       std::vector<std::string>{"position startpos moves 11-15 11-15", "position fen B:W33:B1",
                                "position", "position startpos 11-15",
                                "position startpos" + std::string(1 << 20, ' ') + "moves 11-15"}) {
    const std::string answers =
        answers_to(bad + "\ngo depth 1\nposition fen B:W21:B4\ngo depth 1\n");
    CHECK(answers.starts_with("info string error: "));
    CHECK(answers.ends_with("send a good one first\nbestmove (none)\nbestmove 4-8\n"));
  }
}

TEST_CASE("a bad line gets an error that names it, and a bad go gets a bestmove too") {
  CHECK_CONTAINS(answers_to("castle\n"), "info string error: unknown command 'castle'");
  CHECK_CONTAINS(answers_to("setoption Hash 5\n"), "'name NAME [value VALUE]'");
  CHECK_CONTAINS(answers_to("position startpos moves 11-15 9-13\n"), "ply 2: illegal move '9-13'");
  CHECK_CONTAINS(answers_to(std::string(2 << 20, 'x') + "\nmoves\n"), "limit of 1 MiB\n9-13");
  for (const auto& [line, cause] : {std::pair{"go depth", "depth must be a whole number"},
                                    {"go nodes -1", "not '-1'"},
                                    {"go wtime 100", "needs btime"},
                                    {"go searchmoves 1-5", "illegal move '1-5'"}}) {
    const std::string answers = answers_to(line);
    CHECK_CONTAINS(answers, cause);
    CHECK(answers.ends_with("\nbestmove (none)\n"));
  }
}

TEST_CASE("an unknown word after go gets a warning, and still a move") {
  for (const char* go : {"go fast", "go fast depth 2", "go depth 2 fast", "go fast 7 nodes 100"}) {
    const std::string answers = answers_to(std::string("position fen B:W21:B4\n") + go);
    CHECK(answers.starts_with("info string warning: ignored 'fast"));
    CHECK(answers.ends_with("\nbestmove 4-8\n"));
  }
  // A misspelt limit must not leave the client waiting.
  Conversation engine;
  engine.say("position fen B:W21:B4\ngo movetme 5");
  CHECK(engine.await("info string").ends_with("; searching for one second"));
  engine.await("bestmove 4-8");
}

TEST_CASE("go mate finds a win of that length, and ends by itself if there is none") {
  // After 17-22 the last man has only 29-25, and is taken.
  const std::string out = run_kelso({}, "position fen B:W29:B1,17\ngo mate 3\n").out;
  CHECK_CONTAINS(out, " score mate 2 ");
  CHECK_CONTAINS(out, "score mate 2");
  CHECK(answers_to("go mate 1 searchmoves 9-13\n") == "bestmove 9-13\n");
  CHECK_CONTAINS(answers_to("go mate 0\n"), "error: mate must be");
}

TEST_CASE("more lines than there are moves means all of them") {
  const std::string out = run_kelso({}, "setoption name MultiPV value 500\ngo depth 1\n").out;
  CHECK(std::ranges::count(split_words(out), "multipv") == 7);
}

TEST_CASE("debug says how each command was understood, until it is turned off") {
  CHECK(answers_to("debug on\nsetoption name Hash value 1\n"
                   "position fen B:WK29:B4,K1 moves 4-8 29-25\n"
                   "go depth 2 btime 9000 wtime 1 binc 10 searchmoves 1-5\n"
                   "debug off\nposition startpos\n") ==
        "info string debug: set 'Hash' to '1'\n"
        "info string debug: position B:WK25:BK1,8 after 2 plies, 1 of them reversible\n"
        "info string debug: searching with depth 2, a clock of 9000+10 ms, among 1-5\n"
        "bestmove 1-5\n");
  CHECK_CONTAINS(answers_to("debug maybe\n"), "error: debug must be followed by on or off");
}

TEST_CASE("the commands for people show the game") {
  CHECK_CONTAINS(answers_to("position fen w:wk5:b1\nd\n"), "FEN: W:WK5:B1\nWhite to move\n");
  CHECK_CONTAINS(answers_to("go perft 5\nquit\n"), "\n7361 nodes ");
  CHECK_CONTAINS(answers_to("eval\n"), "eval cp ");
  CHECK_CONTAINS(answers_to("help\n"), "Move Overhead");
  CHECK(
      answers_to(
          "position fen B:W6,16,24:B1,11\nmoves\nsetoption name MaxCapture value true\nmoves\n") ==
      "1x10 11x20x27\n11x20x27\n");
}

}  // namespace kelso::test

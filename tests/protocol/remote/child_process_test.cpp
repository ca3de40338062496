#include "protocol/remote/child_process.hpp"

#include "tests/support/run_program.hpp"
#include "tests/support/testing.hpp"

namespace kelso::test {

TEST_CASE("a program's output, errors and exit status are kept apart") {
  const ProgramRun good = run_kelso({"perft", "1"});
  CHECK(good.status == 0);
  CHECK(good.out.starts_with("7 nodes"));
  CHECK(good.err.empty());

  const ProgramRun bad = run_kelso({"two words; $HOME"});
  CHECK(bad.status == 2);
  CHECK(bad.out.empty());
  CHECK_CONTAINS(bad.err, "two words; $HOME");
}

TEST_CASE("a program that cannot be started is named, with the cause") {
  CHECK_CONTAINS(error_from([] { ChildProcess({.program = "./no such program"}); }),
                 "cannot start './no such program'");
  CHECK_CONTAINS(error_from([] { ChildProcess({KELSO_PROGRAM, {}, "no such folder"}); }),
                 "there is no folder 'no such folder'");
}

TEST_CASE("lines are read as they come, and each kind of silence is told apart") {
  using namespace std::chrono_literals;
  ChildProcess child({KELSO_OPPONENT, {"long-line"}});
  CHECK(!child.read_line(1ms));
  CHECK(child.silence() == ChildProcess::Silence::TimedOut);
  CHECK(!child.wait(1ms));
  CHECK(child.write_line("isready"));
  CHECK(child.read_line(100s) == "readyok");
  child.write_line("go");
  CHECK(!child.read_line(100s));
  CHECK(child.silence() == ChildProcess::Silence::LineTooLong);
  child.kill();
  CHECK(child.wait(100s) == 128 + 9);

  ChildProcess ended({KELSO_OPPONENT});
  ended.close_input();
  CHECK(!ended.read_line(100s));
  CHECK(ended.silence() == ChildProcess::Silence::Closed);
}

TEST_CASE("writing to a child that is deaf or dead fails and does no harm") {
  using namespace std::chrono_literals;
  ChildProcess child({KELSO_OPPONENT, {"silent"}});
  CHECK(!child.write("go\n" + std::string(1 << 20, '\n'), 20ms));
  child.kill();
  child.wait(100s);
  CHECK(!child.write_line("isready"));
}

}  // namespace kelso::test

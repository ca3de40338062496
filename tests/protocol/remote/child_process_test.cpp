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

}  // namespace kelso::test

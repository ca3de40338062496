#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "protocol/remote/child_process.hpp"

namespace kelso::test {

struct ProgramRun {
  int status = 0;
  std::string out;
  std::string err;
};

/// Closes the child's input and collects what it writes from now on. Fails the test if it hangs.
ProgramRun finish(ChildProcess& child);

/// Runs a program to its end, with `input` on its stdin.
ProgramRun run_program(std::string program, std::vector<std::string> arguments,
                       std::string_view input = "");

/// As run_program, for the `kelso` binary.
ProgramRun run_kelso(std::vector<std::string> arguments, std::string_view input = "");

}  // namespace kelso::test

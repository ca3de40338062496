#include "tests/support/run_program.hpp"

#include <utility>

#include <doctest/doctest.h>

namespace kelso::test {
namespace {

// Only a hang should meet it, even under a sanitizer on a busy machine.
constexpr std::chrono::seconds kProgramPatience(200);

}  // namespace

ProgramRun finish(ChildProcess& child) {
  child.close_input();
  const std::optional<int> status = child.wait(kProgramPatience);
  REQUIRE_MESSAGE(status.has_value(), "the program did not end");
  return {*status, child.take_output(), child.take_errors()};
}

ProgramRun run_program(std::string program, std::vector<std::string> arguments,
                       std::string_view input) {
  ChildProcess child({.program = std::move(program), .arguments = std::move(arguments)});
  // A program may end without reading its input, so a failed write is no fault.
  child.write(input, kProgramPatience);
  return finish(child);
}

ProgramRun run_kelso(std::vector<std::string> arguments, std::string_view input) {
  return run_program(KELSO_PROGRAM, std::move(arguments), input);
}

}  // namespace kelso::test

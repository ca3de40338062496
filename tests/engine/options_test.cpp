#include "engine/options.hpp"

#include "engine/engine.hpp"
#include "tests/support/testing.hpp"

namespace kelso::test {

TEST_CASE("options match in any letter case and spacing") {
  Engine engine({.hash_megabytes = 1});
  engine.set_option("move-OVERHEAD", "7");
  engine.set_option("maxcapture", "True");
  CHECK(engine.settings().move_overhead_ms == 7);
  CHECK(engine.settings().capture_rule() == CaptureRule::MostPieces);
}

TEST_CASE("a bad option names what was expected and changes nothing") {
  Engine engine({.hash_megabytes = 1});
  const auto refusal = [&](std::string_view name, std::string_view value) {
    return error_from([&] { engine.set_option(name, value); });
  };
  CHECK_CONTAINS(refusal("Hush", "1"), "unknown option 'Hush'; expected one of Hash");
  CHECK_CONTAINS(refusal("Hash", "-1"), "Hash must be a whole number from 1 to 131072, not '-1'");
  CHECK_CONTAINS(refusal("Threads", "2x"), "not '2x'");
  CHECK_CONTAINS(refusal("Ponder", "maybe"), "true or false");
  CHECK_CONTAINS(refusal("EndgamePath", "no such folder"), "'no such folder' is not a folder");
  CHECK_CONTAINS(refusal("EvalFile", "no such file"), "cannot read 'no such file'");
  for (const Option& option : all_options()) {
    CHECK(option.value_in(engine.settings()) == option.value_in({.hash_megabytes = 1}));
  }
  CHECK_CONTAINS(error_from([] { Engine refused({.threads = 0}); }), "Threads must be");
}

}  // namespace kelso::test

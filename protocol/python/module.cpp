#include "engine/platform/bus_errors.hpp"
#include "engine/support/version.hpp"
#include "protocol/python/bindings.hpp"

NB_MODULE(_core, module) {  // NOLINT
  using namespace kelso::python;
  // The objects for the moves are made once, and live as long as the process.
  nb::set_leak_warnings(false);
  kelso::survive_truncated_files();
  module.def("version", kelso::version);
  bind_errors(module);
  bind_board(module);
  bind_results(module);
  bind_engine(module);
  bind_pdn(module);
  bind_tablebase_and_book(module);
  bind_games(module);
  bind_practice(module);
  bind_match(module);
  bind_learning(module);
}

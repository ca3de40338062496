#pragma once

#include <array>

#include "protocol/cli/common/command.hpp"

// The commands of `kelso`. Each has a file or a folder of its name.

namespace kelso::cli {

Command analyze_command();
Command bench_command();
Command board_command();
Command book_command();
Command db_command();
Command games_command();
Command host_command();
Command match_command();
Command openings_command();
Command pdn_command();
Command perft_command();
Command play_command();
Command puzzles_command();
Command report_command();
Command verify_command();

inline auto all_commands() {
  return std::array{analyze_command(),  bench_command(),  board_command(), book_command(),
                    db_command(),       games_command(),  host_command(),  match_command(),
                    openings_command(), pdn_command(),    perft_command(), play_command(),
                    puzzles_command(),  report_command(), verify_command()};
}

}  // namespace kelso::cli

#pragma once

#include <string>
#include <vector>

#include "bench/make/book/builder.hpp"
#include "protocol/cli/common/command_line.hpp"

namespace kelso::cli {

/// The openings and the files of games that `kelso book build` grows a book from.
class BookSources {
 public:
  void add_flags(CommandLine& line);

  /// A bad record is named and skipped. Throws an Error if a flag's files give nothing to use.
  book::Repertoire read();

  /// A line for each lost game of `repertoire`, with its losing move and the book's choice.
  std::string describe_mends(const book::Repertoire& repertoire, const book::Entries& book) const;

 private:
  std::vector<Position> read_played() const;
  std::vector<book::LostGame> read_lost();

  std::string deck_;
  std::vector<std::string> game_files_;
  std::vector<std::string> lost_files_;
  int plies_ = 30;
  int fewest_games_ = 1;
  std::vector<std::string> lost_places_;
};

}  // namespace kelso::cli

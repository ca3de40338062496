#include "protocol/cli/common/position_input.hpp"

#include <algorithm>
#include <cstdio>
#include <ios>

#include "engine/games/game_files.hpp"
#include "engine/games/opening_names.hpp"
#include "engine/platform/files.hpp"
#include "engine/support/text.hpp"
#include "protocol/cli/common/signals.hpp"

namespace kelso::cli {

bool are_file_names(std::span<const std::string> words) {
  return !words.empty() && std::ranges::all_of(words, [](const std::string& word) {
    std::error_code no_name;
    return word == "-" || exists(path_from_text(word), no_name);
  });
}

Position spelt_position(std::span<const std::string> words) {
  std::string text;
  for (const std::string& word : words) text += word + ' ';
  if (words.empty()) return Position::start();
  try {
    return read_opening(text).position();
  } catch (const Error& error) {
    throw error.at(quote(trim(text)) + " is neither a file nor a position");
  }
}

ExitStatus answer_each_record(std::span<const std::string> files,
                              const std::function<void(const std::optional<Position>&)>& answer) {
  std::ios::sync_with_stdio(false);
  ExitStatus status = ExitStatus::Done;
  for (const std::string& name : files) {
    const bool is_dialogue = name == "-";
    GameFiles records({name},
                      {.lines = is_dialogue ? LineBreaks::EndRecords : LineBreaks::ByMoves});
    while (const std::optional<pdn::Entry> entry = records.next()) {
      print_note(problems_of(*entry, records.file()));
      if (entry->error) status = ExitStatus::Failed;
      answer(entry->error ? std::nullopt : std::optional(entry->record.last_position()));
      if (is_dialogue && std::fflush(stdout) != 0) return ExitStatus::Failed;
    }
  }
  return status;
}

}  // namespace kelso::cli

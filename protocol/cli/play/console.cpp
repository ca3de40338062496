#include "protocol/cli/play/console.hpp"

#include "engine/support/text.hpp"
#include "protocol/text/session/line_reader.hpp"

namespace kelso::play {

void Console::say(std::string_view text) {
  *output_ << text << '\n' << std::flush;
}

std::optional<std::string> Console::ask(std::string_view question) {
  *output_ << question << ' ' << std::flush;
  const std::optional<std::string> line = read_line(*input_->rdbuf());
  if (echo_ || !line) say(printable(line.value_or("")));
  return line ? std::optional<std::string>(trim(*line)) : std::nullopt;
}

bool Console::confirms(std::string_view question) {
  const std::string answer = ask(std::string(question) + " (yes or no)").value_or("");
  return equal_ignoring_case(answer, "yes") || equal_ignoring_case(answer, "y");
}

}  // namespace kelso::play

#pragma once

#include <istream>
#include <optional>
#include <ostream>
#include <string>
#include <string_view>

namespace kelso::play {

/// The conversation with the players.
class Console {
 public:
  /// With `echo`, each answer is written after its question, as a terminal would show it.
  Console(std::istream& input, std::ostream& output, bool echo)
      : input_(&input), output_(&output), echo_(echo) {}

  /// Writes `text` and a line break.
  void say(std::string_view text);

  /// The next line, trimmed, or nothing at the end of input.
  std::optional<std::string> ask(std::string_view question);

  /// Whether the answer is yes. Any other is taken for no.
  bool confirms(std::string_view question);

 private:
  std::istream* input_;
  std::ostream* output_;
  bool echo_;
};

}  // namespace kelso::play

#pragma once

#include <string>
#include <string_view>

namespace kelso::test {

/// What serve() replies to `input`.
std::string replies_to(const std::string& input);

/// Pipes the `>` lines of a file in tests/data/transcripts into serve(), and checks the replies
/// against its `<` lines. There `*` stands for any text, and `WORDS ...` for one or more lines that
/// start with those words.
void replay_transcript(std::string_view name);

}  // namespace kelso::test

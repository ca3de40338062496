#pragma once

// What every test file needs: doctest, readable values in its reports, and small conveniences.

#include <filesystem>
#include <functional>
#include <ostream>
#include <string>
#include <string_view>
#include <vector>

#include <doctest/doctest.h>

#include "engine/board/game.hpp"
#include "engine/notation/fen.hpp"
#include "engine/notation/move_text.hpp"

namespace kelso {

// NOLINTBEGIN(readability-identifier-naming): doctest looks for this name.
doctest::String toString(const Position& position);
doctest::String toString(Move move);
// NOLINTEND(readability-identifier-naming)

}  // namespace kelso

namespace kelso::test {

/// The game that `moves`, separated by spaces, make from `start`.
Game game_of(const Position& start, std::string_view moves);

/// The message of the Error that `action` throws, or "no error".
std::string error_from(const std::function<void()>& action);

/// A file under tests/data.
std::filesystem::path data_file(std::string_view name);

/// The rows of a tab-separated file under tests/data, without its `#` lines.
std::vector<std::vector<std::string>> read_table(std::string_view name);

/// A new empty folder, removed with its contents at the end of the scope.
class TemporaryFolder {
 public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path operator/(std::string_view name) const;

 private:
  std::filesystem::path path_;
};

}  // namespace kelso::test

/// Checks that `text` contains `part`, and shows both if it does not.
#define CHECK_CONTAINS(text, part)                                                               \
  do {                                                                                           \
    const std::string whole_text = std::string().append(text);                                   \
    CHECK_MESSAGE(whole_text.find(part) != std::string::npos, "looked for '", std::string(part), \
                  "' in: ", whole_text);                                                         \
  } while (false)

#pragma once

#include <filesystem>
#include <functional>

#include "engine/practice/progress.hpp"

namespace kelso::practice {

/// In the user's data folder, beside the endgame tables. Empty if there is no such folder.
std::filesystem::path default_progress_file();

/// A file that does not exist has no attempts. A fault is an Error that names the line.
Progress read_progress(const std::filesystem::path& file);

/// Reads the file, lets `change` add to it, and replaces it. It is claimed meanwhile, so that two
/// programs lose none of each other's attempts. Returns what it then holds.
Progress update_progress(const std::filesystem::path& file,
                         const std::function<void(Progress&)>& change);

}  // namespace kelso::practice

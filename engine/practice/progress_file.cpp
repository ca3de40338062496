#include "engine/practice/progress_file.hpp"

#include <system_error>

#include "engine/endgame/tablebase.hpp"
#include "engine/platform/atomic_file.hpp"
#include "engine/platform/files.hpp"

namespace kelso::practice {

std::filesystem::path default_progress_file() {
  const std::filesystem::path tables = default_tablebase_folder();
  return tables.empty() ? tables : tables.parent_path() / "progress.txt";
}

Progress read_progress(const std::filesystem::path& file) {
  Progress progress;
  std::error_code unknown;
  if (exists(file, unknown) && !is_special_file(file))
    progress.merge(read_file(file, kMaxProgressBytes), kelso::to_text(file));
  return progress;
}

Progress update_progress(const std::filesystem::path& file,
                         const std::function<void(Progress&)>& change) {
  std::error_code told_by_the_claim;
  if (file == default_progress_file()) create_directories(file.parent_path(), told_by_the_claim);
  AtomicFile claimed(file);
  Progress progress = read_progress(file);
  change(progress);
  claimed.write(progress.text());
  claimed.commit();
  return progress;
}

}  // namespace kelso::practice

#include <algorithm>

#include <fmt/format.h>

#include "bench/make/tables/resources.hpp"
#include "engine/endgame/tablebase.hpp"
#include "engine/platform/files.hpp"
#include "protocol/cli/db/db_commands.hpp"

namespace kelso::cli {

FolderOption::FolderOption(CommandLine& line) {
  line.option("--dir DIR",
              "the tables' folder (default: " + to_text(default_tablebase_folder()) + ")",
              [this](const std::string& word) {
                if (word.empty()) throw Error("--dir needs a folder's name");
                given_ = path_from_text(word);
              });
}

std::filesystem::path FolderOption::to_write() const {
  std::filesystem::path folder = given_.value_or(default_tablebase_folder());
  if (folder.empty()) throw UsageError("this user has no data folder, so --dir is needed");
  return folder;
}

std::filesystem::path FolderOption::to_read() const {
  return endgame::tablebase_folder(given_.value_or(""));
}

std::string FolderOption::as_engine_option() const {
  return given_ ? to_text(*given_) : "";
}

void SetOptions::add_to(CommandLine& line, std::string_view help_for_pieces) {
  line.integer("--pieces N", help_for_pieces, pieces, 2, endgame::kMaxPieces);
  line.flag("--all-splits", "also those with more than five pieces a side", has_all_splits);
}

std::vector<endgame::Slice> SetOptions::slices() const {
  return endgame::slices_up_to(pieces, has_all_splits ? pieces : endgame::kUsualPiecesASide);
}

void add_slice_option(CommandLine& line, std::string_view help,
                      std::vector<endgame::Slice>& slices) {
  line.repeated("--slice NAME", help, [&slices](const CommandLine::Words& words) {
    const auto slice = endgame::Slice::named(words.front());
    if (!slice) {
      throw Error(quote(words.front()) + " is not a slice; 'kelso db slices' lists their names");
    }
    slices.push_back(*slice);
  });
}

void add_threads_option(CommandLine& line, int& threads) {
  line.integer("--threads N", "slices to solve at once (default: one for each core)", threads, 1,
               1024);
}

int check_resources(const endgame::Plan& plan, const std::filesystem::path& folder, int wanted) {
  const auto resources = endgame::Resources::available(folder);
  const int threads = wanted > 0 ? wanted : resources.threads_for(plan);
  print_note(fmt::format(
      "Slices to solve: {}. With --threads {} that needs up to {} of memory, and {} of disk "
      "in '{}'.\n",
      plan.slices().size(), threads, endgame::size_text(plan.memory(threads)),
      endgame::size_text(plan.disk()), to_text(folder)));
  resources.require(plan.memory(threads), plan.disk());
  return threads;
}

void PlanWatcher::operator()(double done, const endgame::Slice& slice) {
  if (stop_.is_asked_for()) throw Error("stopped; the finished slices are kept");
  progress_.update(done, fmt::format("{} {}", verb_, slice.name()));
}

std::string missing_text(const std::vector<std::string>& names) {
  constexpr std::size_t kMostShown = 10;
  std::string text = "missing or unusable: ";
  for (std::size_t at = 0; at < std::min(names.size(), kMostShown); ++at) {
    text += (at > 0 ? ", " : "") + names[at];
  }
  if (names.size() > kMostShown) text += fmt::format(" and {} more", names.size() - kMostShown);
  return text;
}

void print_faults(const endgame::TablebaseFiles& files) {
  print_warnings(files.warnings());
  const int pieces = files.max_named_pieces();
  const std::vector<std::string> missing = files.missing_files(endgame::slices_up_to(pieces));
  if (missing.empty()) return;
  print_note(fmt::format("kelso db: the set of up to {} pieces is incomplete; {}\n", pieces,
                         missing_text(missing)));
}

std::size_t print_warnings(const std::vector<std::string>& warnings, std::size_t shown) {
  for (; shown < warnings.size(); ++shown) print_note("kelso db: " + warnings[shown] + "\n");
  return shown;
}

}  // namespace kelso::cli

#include "bench/make/tables/work_keeper.hpp"

#include <algorithm>

namespace kelso::endgame {
namespace {

constexpr std::array kWorkKinds{FileKind::Raw, FileKind::Crowned};

// A side with no men has far more long wins, whose distances take the room.
std::uint64_t finished_bytes(const Slice& slice) {
  const auto [first, second] = slice.matchups().front();
  return slice.size() / (first.men == 0 || second.men == 0 ? 20 : 80) + 8192;
}

}  // namespace

WorkKeeper::WorkKeeper(const BuildFolder& build_folder, const std::vector<Slice>& whole,
                       const std::vector<Slice>& planned)
    : build_folder_(build_folder), whole_(whole.begin(), whole.end()) {
  for (const Slice& slice : whole) {
    for (const WorkFile& file : work_needed_by(slice)) users_[file].push_back(slice);
  }
  for (const Slice& slice : planned) {
    if (build_folder.looks_finished(slice)) to_solve_again_.insert(slice);
  }
}

// Other processes finish slices too, so the folder has the last word.
bool WorkKeeper::is_wanted(const WorkFile& file) {
  if (!whole_.contains(file.slice)) return true;
  const std::scoped_lock lock(mutex_);
  std::vector<Slice>& users = users_[file];
  while (!users.empty() && !to_solve_again_.contains(users.back()) &&
         build_folder_.looks_finished(users.back()))
    users.pop_back();
  return !users.empty();
}

std::vector<WorkFile> WorkKeeper::lacking(const Slice& slice) {
  std::vector<WorkFile> files;
  for (const FileKind kind : kWorkKinds) {
    const WorkFile file{slice, kind};
    if (is_wanted(file) && !build_folder_.has(file)) files.push_back(file);
  }
  return files;
}

void WorkKeeper::finish(const Slice& slice) {
  {
    const std::scoped_lock lock(mutex_);
    to_solve_again_.erase(slice);
  }
  for (const WorkFile& file : work_needed_by(slice)) {
    if (!is_wanted(file)) build_folder_.discard(file);
  }
}

std::uint64_t WorkKeeper::peak_disk(const std::vector<Slice>& planned) const {
  std::map<Slice, std::size_t> turns;
  for (const Slice& slice : planned) turns.emplace(slice, turns.size());
  std::vector<std::int64_t> changes(planned.size() + 1);
  const auto free_after_last_use = [&](const WorkFile& file, const std::vector<Slice>& users) {
    std::optional<std::size_t> last;
    for (const Slice& user : users) {
      if (const auto turn = turns.find(user); turn != turns.end())
        last = std::max(last.value_or(0), turn->second);
    }
    if (!last || !whole_.contains(file.slice)) return;
    const auto bytes = static_cast<std::int64_t>(file.bytes());
    changes[*last + 1] -= bytes;
    if (const auto turn = turns.find(file.slice); turn != turns.end())
      changes[turn->second] += bytes;
  };
  for (const auto& [file, users] : users_) free_after_last_use(file, users);
  std::int64_t used = 0;
  std::int64_t peak = 0;
  for (std::size_t turn = 0; turn < planned.size(); ++turn) {
    const Slice& slice = planned[turn];
    used += changes[turn] + static_cast<std::int64_t>(finished_bytes(slice));
    for (const FileKind kind : kWorkKinds)
      used += whole_.contains(slice) ? 0 : static_cast<std::int64_t>(WorkFile{slice, kind}.bytes());
    peak = std::max(peak, used);
  }
  // Threads take the slices a little out of turn.
  return static_cast<std::uint64_t>(peak + peak / 16);
}

}  // namespace kelso::endgame

#include "bench/make/tables/build_folder.hpp"

#include <algorithm>
#include <cerrno>
#include <utility>

#include "engine/endgame/tablebase_files.hpp"
#include "engine/platform/files.hpp"
#include "engine/support/error.hpp"
#include "engine/support/sealed_file.hpp"

namespace kelso::endgame {
namespace {

std::filesystem::path created_folder(const std::filesystem::path& folder) {
  std::error_code failure;
  create_directories(folder, failure);
  if (failure)
    throw Error(ErrorKind::File, failure.message()).at("cannot create '" + to_text(folder) + "'");
  return folder;
}

bool has_raw_files(const std::filesystem::path& folder) {
  std::error_code absent;
  const std::filesystem::directory_iterator entries(folder, absent);
  return std::any_of(begin(entries), end(entries), [](const std::filesystem::path& file) {
    return file.extension() == extension(FileKind::Raw);
  });
}

// Only a slice's name with one of our own endings, since the folder may hold the user's files too.
bool is_leftover(std::string_view name, bool work_too) {
  const std::size_t dot = std::min(name.find('.'), name.size());
  if (!Slice::named(name.substr(0, dot))) return false;
  const std::string_view ending = name.substr(dot);
  for (const FileKind kind : {FileKind::Wdl, FileKind::Dtz, FileKind::Dte, FileKind::Raw}) {
    if (ending == std::string(extension(kind)) + ".kelso.tmp") return true;
  }
  return work_too && (ending == extension(FileKind::Raw) ||
                      ending == extension(FileKind::Crowned) || ending == ".lock");
}

template <class Item>
std::string_view bytes_of(const Item* first, std::size_t count) {
  return {reinterpret_cast<const char*>(first), count * sizeof(Item)};
}

// For each matchup a work file has the number of its spoiled positions, those, and its rows.
void add_raw_wdl(const WorkFile& file, std::string_view contents, RawWdlSet& raw) {
  for (const Matchup matchup : file.slice.matchups()) {
    std::uint64_t spoiled = 0;
    take_bytes(contents, spoiled);
    const std::size_t size = size_in_memory(RawShape(matchup, file.rows()).bytes());
    if (contents.size() < size || (contents.size() - size) / sizeof(SpoiledEntry) < spoiled)
      throw Error(ErrorKind::Damaged, std::string(kDamageReport));
    const std::span entries(reinterpret_cast<const SpoiledEntry*>(contents.data()),
                            static_cast<std::size_t>(spoiled));
    contents.remove_prefix(entries.size_bytes());
    raw.add(matchup, file.rows(), reinterpret_cast<const std::uint8_t*>(contents.data())).spoiled =
        entries;
    contents.remove_prefix(size);
  }
}

void add_rows(const SolvedMatchup& solved, RawRows rows, std::vector<std::string_view>& parts) {
  const Material side = solved.matchup.opponent;
  const RawShape whole(solved.matchup, RawRows::All);
  const RawShape kept(solved.matchup, rows);
  const std::uint32_t first_kings = rows == RawRows::All ? 0 : binomial(4 * kManRows, side.kings);
  const std::size_t size = 2 * whole.plane_bytes() * (side.king_sets() - first_kings);
  for (std::uint32_t men = 0; men < side.men_sets(); ++men) {
    const std::size_t first = whole.row({{side.first_men_rank() + men, 0}, {first_kings, 0}});
    parts.push_back(bytes_of(solved.raw_bytes.data() + first, size));
  }
  static constexpr std::array<char, 2 * sizeof(BitLine)> kPadding{};
  parts.emplace_back(kPadding.data(), size_in_memory(kept.bytes()) - size * side.men_sets());
}

}  // namespace

std::uint64_t WorkFile::bytes() const {
  std::uint64_t sum = 0;
  for (const Matchup matchup : slice.matchups()) sum += RawShape(matchup, rows()).bytes();
  return sum;
}

std::vector<WorkFile> work_needed_by(const Slice& slice) {
  std::vector<WorkFile> files;
  for (const Slice& dependency : slice.dependencies()) {
    const bool by_crowning =
        dependency.pieces() == slice.pieces() && dependency.men() < slice.men();
    files.push_back({dependency, by_crowning ? FileKind::Crowned : FileKind::Raw});
  }
  return files;
}

BuildFolder::BuildFolder(std::filesystem::path folder)
    : folder_(std::move(folder)),
      work_folder_(folder_ / "work"),
      had_work_(has_raw_files(work_folder_)),
      in_use_(created_folder(folder_) / "build.lock") {
  if (in_use_.try_lock(FileLock::Mode::Exclusive)) remove_files(false);
  in_use_.lock(FileLock::Mode::Shared);
  created_folder(work_folder_);
}

std::filesystem::path BuildFolder::path(const Slice& slice, FileKind kind) const {
  const bool is_work = kind == FileKind::Raw || kind == FileKind::Crowned;
  return slice_path(is_work ? work_folder_ : folder_, slice, kind);
}

std::unique_ptr<FileLock> BuildFolder::claim(const Slice& slice) const {
  auto lock = std::make_unique<FileLock>(work_folder_ / (slice.name() + ".lock"));
  lock->lock(FileLock::Mode::Exclusive);
  return lock;
}

bool BuildFolder::has(const Slice& slice, FileKind kind) const {
  if (!has_content(path(slice, kind))) return false;
  try {
    const MappedFile file(path(slice, kind));
    const PagedFile paged(kind, slice.name(), file.bytes());
    const bool lacks_spoiled =
        kind == FileKind::Wdl && paged.version() == 1 && slice.pieces() >= kFewestSpoiledPieces;
    return !lacks_spoiled && paged.check_all();
  } catch (const Error&) {
    return false;
  }
}

bool BuildFolder::has(const WorkFile& file) const {
  try {
    return has_content(path(file.slice, file.kind)) && open(file);
  } catch (const Error&) {
    return false;
  }
}

bool BuildFolder::is_finished(const Slice& slice) const {
  return has(slice, FileKind::Wdl) && has(slice, FileKind::Dtz);
}

bool BuildFolder::looks_finished(const Slice& slice) const {
  return has_content(path(slice, FileKind::Wdl)) && has_content(path(slice, FileKind::Dtz));
}

std::shared_ptr<const BuildFolder::OpenWork> BuildFolder::open(const WorkFile& file) const {
  {
    const std::scoped_lock lock(mutex_);
    if (const auto found = open_.find(file); found != open_.end()) return found->second;
  }
  const auto work = std::make_shared<OpenWork>(path(file.slice, file.kind));
  const PagedFile paged(file.kind, file.slice.name(), work->mapping.bytes());
  if (!paged.check_all()) throw Error(ErrorKind::Damaged, std::string(kDamageReport));
  work->contents = paged.contents();
  const std::scoped_lock lock(mutex_);
  return open_.try_emplace(file, work).first->second;
}

void BuildFolder::solve(const Slice& slice, const SolveOptions& options,
                        const std::function<void(double)>& on_progress, const Use& use) const {
  std::vector<std::shared_ptr<const OpenWork>> in_use;
  RawWdlSet raw;
  for (const WorkFile& file : work_needed_by(slice)) {
    try {
      add_raw_wdl(file, in_use.emplace_back(open(file))->contents, raw);
    } catch (const Error& error) {
      throw error.at("cannot use '" + to_text(path(file.slice, file.kind)) + "'");
    }
  }
  use(endgame::solve(slice, raw, options, on_progress), raw);
}

// It is neither synced nor renamed: most are gone before they reach the disk, and the checksums
// tell one that a crash has cut short.
void BuildFolder::write(const WorkFile& file, const std::vector<SolvedMatchup>& solved) const {
  std::vector<std::string_view> parts;
  std::array<std::uint64_t, 2> counts{};
  for (std::size_t side = 0; side < solved.size(); ++side) {
    const std::vector<SpoiledEntry>& spoiled = solved[side].spoiled;
    counts.at(side) = spoiled.size();
    parts.insert(parts.end(),
                 {bytes_of(&counts.at(side), 1), bytes_of(spoiled.data(), spoiled.size())});
    add_rows(solved[side], file.rows(), parts);
  }
  discard(file);
  const std::filesystem::path to = path(file.slice, file.kind);
  std::ofstream stream(to, std::ios::binary);
  write_paged(file.kind, file.slice.name(), parts, [&](std::string_view piece) {
    stream.write(piece.data(), static_cast<std::streamsize>(piece.size()));
  });
  stream.close();
  if (stream) return;
  const std::error_code failure(errno, std::generic_category());
  discard(file);
  throw Error(failure).at("cannot write '" + to_text(to) + "'");
}

void BuildFolder::discard(const WorkFile& file) const {
  std::shared_ptr<const OpenWork> closing;
  {
    const std::scoped_lock lock(mutex_);
    if (auto entry = open_.extract(file)) closing = std::move(entry.mapped());
  }
  closing.reset();
  std::error_code ignored;
  remove(path(file.slice, file.kind), ignored);
}

void BuildFolder::close() {
  if (!in_use_.try_lock(FileLock::Mode::Exclusive)) return;
  open_.clear();
  remove_files(true);
  std::error_code unless_empty;
  remove(work_folder_, unless_empty);
}

void BuildFolder::remove_files(bool work_too) const {
  std::error_code ignored;
  for (const std::filesystem::path& folder : {folder_, work_folder_}) {
    for (const auto& entry : std::filesystem::directory_iterator(folder, ignored)) {
      if (is_leftover(to_text(entry.path().filename()), work_too)) remove(entry.path(), ignored);
    }
  }
}

}  // namespace kelso::endgame

#pragma once

#include <compare>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <vector>

#include "engine/endgame/format/paged_file.hpp"
#include "engine/endgame/solver/solver.hpp"
#include "engine/platform/file_lock.hpp"
#include "engine/platform/mapped_file.hpp"

namespace kelso::endgame {

/// The uncompressed values by which a slice passes its results on.
struct WorkFile {
  Slice slice;
  FileKind kind;

  RawRows rows() const { return kind == FileKind::Raw ? RawRows::All : RawRows::Crowned; }
  std::uint64_t bytes() const;

  friend auto operator<=>(const WorkFile&, const WorkFile&) = default;
};

/// What a slice is solved from. Most of a dependency is needed only by the next few slices; the
/// part that a crowning leads to is needed long after, and so has a file of its own.
std::vector<WorkFile> work_needed_by(const Slice& slice);

/// A tablebase folder in which slices are being solved, perhaps by other processes too. The work
/// files are in its subfolder `work`. Any thread may call.
class BuildFolder {
 public:
  using Use = std::function<void(const std::vector<SolvedMatchup>&, const RawWdlSet&)>;

  /// Creates the folder, and clears away half-written files unless another process is at work.
  explicit BuildFolder(std::filesystem::path folder);

  const std::filesystem::path& path() const { return folder_; }
  std::filesystem::path path(const Slice& slice, FileKind kind) const;

  /// Whether there were work files already, which an unfinished build may still want.
  bool had_work() const { return had_work_; }

  /// Waits until no other process has the slice in hand, and keeps them off it while the lock
  /// lives.
  [[nodiscard]] std::unique_ptr<FileLock> claim(const Slice& slice) const;

  /// Whether the file is there, sound, and lacks nothing that a new one would have.
  bool has(const Slice& slice, FileKind kind) const;
  bool has(const WorkFile& file) const;
  bool is_finished(const Slice& slice) const;

  /// Whether the slice's files are there, at a glance.
  bool looks_finished(const Slice& slice) const;

  /// Solves a slice from the work files of its dependencies, and calls `use`.
  void solve(const Slice& slice, const SolveOptions& options,
             const std::function<void(double)>& on_progress, const Use& use) const;

  void write(const WorkFile& file, const std::vector<SolvedMatchup>& solved) const;
  void discard(const WorkFile& file) const;

  /// Removes the work files, unless another process is at work. Nothing may be solved after it.
  void close();

 private:
  struct OpenWork {
    explicit OpenWork(const std::filesystem::path& path) : mapping(path) {}

    MappedFile mapping;
    std::string_view contents;
  };

  std::shared_ptr<const OpenWork> open(const WorkFile& file) const;
  void remove_files(bool work_too) const;

  std::filesystem::path folder_;
  std::filesystem::path work_folder_;
  bool had_work_;
  FileLock in_use_;

  // Hundreds of slices may need one file, and its checksums are worth reading only once.
  mutable std::mutex mutex_;
  mutable std::map<WorkFile, std::shared_ptr<const OpenWork>> open_;
};

}  // namespace kelso::endgame

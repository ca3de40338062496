#pragma once

#include <filesystem>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "engine/endgame/embedded/layout.hpp"
#include "engine/endgame/format/slice_file.hpp"
#include "engine/endgame/value_source.hpp"
#include "engine/platform/watched_file.hpp"

namespace kelso::endgame {

/// The folder that a user means by `named`: see Tablebase.
std::filesystem::path tablebase_folder(const std::filesystem::path& named);

/// Where a slice's file of one kind is kept.
std::filesystem::path slice_path(const std::filesystem::path& folder, const Slice& slice,
                                 FileKind kind);

/// A slice's file on disk.
struct MappedSliceFile {
  /// Throws an Error that gives the cause.
  MappedSliceFile(const std::filesystem::path& folder, const Slice& of, FileKind holding)
      : slice(of),
        kind(holding),
        path(slice_path(folder, of, holding)),
        mapping(path),
        file(holding, of, mapping.bytes()) {}

  Slice slice;
  FileKind kind;
  std::filesystem::path path;
  WatchedFile mapping;
  SliceFile file;
};

/// The built-in slices and the usable files of a folder, by matchup.
class TablebaseFiles final : public ValueSource {
 public:
  /// An empty path gives the built-in slices alone.
  explicit TablebaseFiles(const std::filesystem::path& folder, int max_pieces = kMaxPieces);

  const MatchupMap<StoredMatchup>& wdl() const { return wdl_; }
  const MatchupMap<StoredMatchup>& dtz() const { return dtz_; }
  const MatchupMap<StoredMatchup>& dte() const { return dte_; }

  int max_pieces() const override { return max_pieces_; }
  std::optional<Wdl> calm_value(const Position& position, Fetch fetch) const override;

  /// The most pieces in the name of any file, usable or not. It is 0 if there are none.
  int max_named_pieces() const { return max_named_pieces_; }

  /// The names of the files of `slices` that the folder lacks, or that have turned out unusable.
  std::vector<std::string> missing_files(std::span<const Slice> slices) const;

  /// WDL, then DTZ, then DTE, and fewest pieces first. Some may have turned out damaged.
  const std::vector<std::unique_ptr<MappedSliceFile>>& files() const { return files_; }

  /// Checks the files that opening left to be checked as they are read.
  void check_all() const;

  /// See Tablebase for these.
  bool drop_changed_files() const;
  std::vector<std::string> warnings() const override;

 private:
  void open_folder(const std::filesystem::path& folder, int max_pieces);
  bool has(const Slice& slice, FileKind kind) const;
  void add(FileKind kind, const SliceFile& file);

  std::vector<std::unique_ptr<MappedSliceFile>> files_;
  MatchupMap<StoredMatchup> wdl_;
  MatchupMap<StoredMatchup> dtz_;
  MatchupMap<StoredMatchup> dte_;
  int max_pieces_ = kEmbeddedPieces;
  int max_named_pieces_ = 0;

  mutable std::mutex reporting_;
  mutable std::vector<std::string> warnings_;
  mutable std::set<const MappedSliceFile*> reported_;
};

}  // namespace kelso::endgame

#include "engine/endgame/tablebase_files.hpp"

#include <algorithm>
#include <set>
#include <tuple>

#include "engine/endgame/embedded/embedded.hpp"
#include "engine/endgame/embedded/layout.hpp"
#include "engine/endgame/tablebase.hpp"
#include "engine/platform/files.hpp"
#include "engine/support/error.hpp"

namespace kelso::endgame {
namespace {

// So much is checked on opening, which takes a few milliseconds and covers the six-piece values.
constexpr std::uint64_t kBytesCheckedAtOnce = std::uint64_t{48} << 20;

std::string unused_file_warning(const std::filesystem::path& path, std::string_view cause) {
  return "endgame file '" + to_text(path) + "' is left unused: " + std::string(cause);
}

}  // namespace

std::filesystem::path tablebase_folder(const std::filesystem::path& named) {
  std::filesystem::path usual = default_tablebase_folder();
  if (named.empty() || named == usual) return usual;
  if (std::error_code ignored; !is_directory(named, ignored)) {
    throw Error(ErrorKind::File, "the endgame path '" + to_text(named) + "' is not a folder");
  }
  return named;
}

std::filesystem::path slice_path(const std::filesystem::path& folder, const Slice& slice,
                                 FileKind kind) {
  return folder / slice.name().append(extension(kind));
}

TablebaseFiles::TablebaseFiles(const std::filesystem::path& folder, int max_pieces) {
  for (const SliceFile& file : embedded_dtz()) add(FileKind::Dtz, file);
  if (!folder.empty()) open_folder(folder, max_pieces);

  std::uint64_t bytes = 0;
  for (const auto& stored : files_) {
    bytes += stored->mapping.bytes().size();
    if (bytes <= kBytesCheckedAtOnce && !stored->file.pages().check_all()) continue;
    if (stored->slice.pieces() <= kEmbeddedPieces) continue;
    add(stored->kind, stored->file);
    if (stored->kind == FileKind::Wdl) max_pieces_ = std::max(max_pieces_, stored->slice.pieces());
  }
}

void TablebaseFiles::open_folder(const std::filesystem::path& folder, int max_pieces) {
  std::set<std::tuple<FileKind, int, Slice>> found;
  std::error_code failure;
  for (std::filesystem::directory_iterator entry(folder, failure), end; entry != end;
       entry.increment(failure)) {
    for (const FileKind kind : {FileKind::Wdl, FileKind::Dtz, FileKind::Dte}) {
      if (entry->path().extension() != extension(kind)) continue;
      if (const std::optional<Slice> slice = Slice::named(to_text(entry->path().stem()))) {
        found.emplace(kind, slice->pieces(), *slice);
      } else {
        warnings_.push_back(unused_file_warning(entry->path(), "its name is not an ending's"));
      }
    }
  }
  if (failure && failure != std::errc::no_such_file_or_directory) {
    warnings_.push_back("cannot read the endgame folder '" + to_text(folder) +
                        "': " + failure.message());
  }
  for (const auto& [kind, pieces, slice] : found) {
    if (pieces > max_pieces) continue;
    max_named_pieces_ = std::max(max_named_pieces_, pieces);
    try {
      files_.push_back(std::make_unique<MappedSliceFile>(folder, slice, kind));
    } catch (const Error& error) {
      warnings_.push_back(unused_file_warning(slice_path(folder, slice, kind), error.what()));
    }
  }
}

void TablebaseFiles::add(FileKind kind, const SliceFile& file) {
  for (const StoredMatchup& part : file.matchups()) {
    std::array{&wdl_, &dtz_, &dte_}.at(static_cast<std::size_t>(kind))->add(part.matchup, &part);
  }
}

bool TablebaseFiles::has(const Slice& slice, FileKind kind) const {
  const auto place = [](const auto& stored) {
    return std::tuple(stored->kind, stored->slice.pieces(), stored->slice);
  };
  const std::tuple wanted(kind, slice.pieces(), slice);
  const auto found = std::ranges::lower_bound(files_, wanted, {}, place);
  return found != files_.end() && place(*found) == wanted && !(*found)->file.pages().is_damaged();
}

std::vector<std::string> TablebaseFiles::missing_files(std::span<const Slice> slices) const {
  std::vector<std::string> names;
  for (const Slice& slice : slices) {
    for (const FileKind kind : {FileKind::Wdl, FileKind::Dtz}) {
      if (!has(slice, kind)) names.push_back(slice.name().append(extension(kind)));
    }
  }
  return names;
}

void TablebaseFiles::check_all() const {
  for (const auto& stored : files_) stored->file.pages().check_all();
}

std::optional<Wdl> TablebaseFiles::calm_value(const Position& position, Fetch fetch) const {
  const Placements placements = Placements::of(position);
  const StoredMatchup* const part = wdl_[placements.matchup()];
  if (part == nullptr) return std::nullopt;
  const Index index = part->index.of(placements);
  if (fetch == Fetch::IfLoaded && !part->packed.is_loaded(index)) return std::nullopt;
  const std::optional<int> value = part->packed.at(index);
  return value ? std::optional(static_cast<Wdl>(*value)) : std::nullopt;
}

bool TablebaseFiles::drop_changed_files() const {
  bool dropped = false;
  for (const auto& stored : files_) {
    const PagedFile& pages = stored->file.pages();
    if (!pages.take_read_mark() || !stored->mapping.has_changed()) continue;
    pages.mark_damaged();
    dropped = true;
  }
  return dropped;
}

std::vector<std::string> TablebaseFiles::warnings() const {
  const std::scoped_lock lock(reporting_);
  for (const auto& stored : files_) {
    if (!stored->file.pages().is_damaged()) continue;
    if (!reported_.insert(stored.get()).second) continue;
    warnings_.push_back(unused_file_warning(
        stored->path, stored->mapping.has_changed() ? "it changed while in use" : kDamageReport));
  }
  return warnings_;
}

}  // namespace kelso::endgame

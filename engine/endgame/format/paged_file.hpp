#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace kelso::endgame {

enum class FileKind : std::uint8_t {
  Wdl,  ///< Win, draw or loss.
  Dtz,  ///< Distance to zeroing: the plies that a win needs to its next capture or man move.
  Dte,  ///< Distance to the end.

  // Work files, kept only during a build.
  Raw,      ///< Uncompressed values.
  Crowned,  ///< The part of those that a crowning can lead to.
};

/// Such as ".wdl".
std::string_view extension(FileKind kind);

/// The whole file that holds `parts`, end to end.
std::string paged_bytes(FileKind kind, std::string_view slice_name,
                        const std::vector<std::string_view>& parts);

/// The same, handed to `write` a piece at a time.
void write_paged(FileKind kind, std::string_view slice_name,
                 const std::vector<std::string_view>& parts,
                 const std::function<void(std::string_view)>& write);

/// The wrapping of every tablebase file: what it is, and a checksum for each page. A page is
/// checked when it is first needed, so that a file of any size opens at once. Any thread may call.
class PagedFile {
 public:
  /// Checks the header and the size, and throws an Error that says what is wrong with them.
  PagedFile(FileKind kind, std::string_view slice_name, std::string_view bytes);

  int version() const { return version_; }
  std::string_view contents() const;

  /// Whether `part` of the contents may be trusted. After one failure, nothing in the file is.
  bool check(std::string_view part) const {
    return state_.load(std::memory_order_relaxed) == State::Sound || check_pages(part);
  }

  bool is_checked(const char* byte) const;
  bool check_all() const;
  bool is_damaged() const { return state_.load(std::memory_order_relaxed) == State::Damaged; }
  void mark_damaged() const { state_ = State::Damaged; }

  /// Readers leave a mark, which tells whoever watches the file that it is in use. It is written
  /// only when it is missing, since the threads share it.
  void mark_read() const {
    if (!read_mark_.load(std::memory_order_relaxed)) read_mark_ = true;
  }
  bool take_read_mark() const { return read_mark_ && read_mark_.exchange(false); }

 private:
  enum class State : std::uint8_t { Unknown, Sound, Damaged };

  bool check_pages(std::string_view part) const;

  int version_;
  std::string_view covered_;  // The header and the contents.
  std::string_view checksums_;
  mutable std::vector<std::atomic<bool>> page_is_sound_;
  mutable std::atomic<State> state_ = State::Unknown;
  mutable std::atomic<bool> read_mark_ = false;
};

/// Why a file that fails check() is left unused.
inline constexpr std::string_view kDamageReport = "its contents are damaged";

}  // namespace kelso::endgame

#include "engine/endgame/format/paged_file.hpp"

#include <algorithm>
#include <array>

#include "engine/endgame/format/bytes.hpp"
#include "engine/support/error.hpp"

namespace kelso::endgame {
namespace {

struct KindOfFile {
  std::string_view extension;
  std::string_view magic;
  std::uint64_t version;
  std::uint64_t oldest_version;
};

constexpr auto kKinds = std::to_array<KindOfFile>({{".wdl", "KELSOWDL", 2, 1},
                                                   {".dtz", "KELSODTZ", 1, 1},
                                                   {".dte", "KELSODTE", 1, 1},
                                                   {".raw", "KELSORAW", 2, 2},
                                                   {".crowned", "KELSOCRO", 1, 1}});

constexpr std::size_t kPageBytes = 16384;

struct PagedHeader {
  std::array<char, 8> magic;
  std::uint64_t version;
  std::array<char, 16> slice_name;
  std::uint64_t content_bytes;
};

PagedHeader header_for(FileKind kind, std::string_view slice_name) {
  PagedHeader header{.version = kKinds[static_cast<int>(kind)].version};
  std::ranges::copy(kKinds[static_cast<int>(kind)].magic, header.magic.begin());
  slice_name.copy(header.slice_name.data(), header.slice_name.size());
  return header;
}

std::size_t pages_in(std::size_t bytes) {
  return (bytes + kPageBytes - 1) / kPageBytes;
}

// Every step can be undone, so a change within one word always shows. Four lanes keep the
// multiplier busy. It is part of version 1 of the format, so a library's hash cannot replace it.
std::uint64_t page_checksum(std::string_view bytes, std::size_t page) {
  const auto mix = [](std::uint64_t sum, std::uint64_t word) {
    return std::rotl(sum + word * 0xD1B54A32D192ED03, 29) * 0x9E3779B97F4A7C15;
  };
  std::array<std::uint64_t, 4> lanes{1, 2, 3, 4};
  std::size_t at = 0;
  for (; at + sizeof(lanes) <= bytes.size(); at += sizeof(lanes)) {
#pragma GCC unroll 4
    for (std::size_t lane = 0; lane < 4; ++lane) {
      lanes[lane] = mix(lanes[lane], load<std::uint64_t>(bytes, at + 8 * lane));
    }
  }
  std::uint64_t sum = page;
  for (const std::uint64_t lane : lanes) sum = mix(sum, lane);
  for (const char byte : bytes.substr(at)) sum = mix(sum, static_cast<std::uint8_t>(byte));
  return sum;
}

}  // namespace

std::string_view extension(FileKind kind) {
  return kKinds[static_cast<int>(kind)].extension;
}

void write_paged(FileKind kind, std::string_view slice_name,
                 const std::vector<std::string_view>& parts,
                 const std::function<void(std::string_view)>& write) {
  constexpr std::size_t kPieceBytes = 16 * kPageBytes;
  PagedHeader header = header_for(kind, slice_name);
  for (const std::string_view part : parts) header.content_bytes += part.size();
  std::string piece;
  std::string checksums;
  const auto write_piece = [&] {
    for (std::size_t at = 0; at < piece.size(); at += kPageBytes) {
      append_bytes(checksums, page_checksum(std::string_view(piece).substr(at, kPageBytes),
                                            checksums.size() / 8));
    }
    write(piece);
    piece.clear();
  };
  append_bytes(piece, header);
  for (std::string_view part : parts) {
    while (!part.empty()) {
      const std::size_t taken = std::min(part.size(), kPieceBytes - piece.size());
      piece += part.substr(0, taken);
      part.remove_prefix(taken);
      if (piece.size() == kPieceBytes) write_piece();
    }
  }
  write_piece();
  write(checksums);
}

std::string paged_bytes(FileKind kind, std::string_view slice_name,
                        const std::vector<std::string_view>& parts) {
  std::string bytes;
  write_paged(kind, slice_name, parts, [&](std::string_view piece) { bytes += piece; });
  return bytes;
}

PagedFile::PagedFile(FileKind kind, std::string_view slice_name, std::string_view bytes) {
  if (bytes.size() < sizeof(PagedHeader)) throw Error(ErrorKind::Damaged, "it is cut short");
  const auto header = load<PagedHeader>(bytes, 0);
  const PagedHeader expected = header_for(kind, slice_name);
  if (header.magic != expected.magic) {
    throw Error(ErrorKind::Damaged, "it is not a Kelso " + std::string(extension(kind)) + " file");
  }
  if (header.version > expected.version ||
      header.version < kKinds[static_cast<int>(kind)].oldest_version) {
    throw Error(ErrorKind::Damaged, "it has version " + std::to_string(header.version) +
                                        ", and this release reads " +
                                        std::to_string(expected.version));
  }
  if (header.slice_name != expected.slice_name)
    throw Error(ErrorKind::Damaged, "it holds another ending");
  if (header.content_bytes > bytes.size() - sizeof(header))
    throw Error(ErrorKind::Damaged, "it is cut short");

  version_ = static_cast<int>(header.version);
  covered_ = bytes.substr(0, sizeof(header) + static_cast<std::size_t>(header.content_bytes));
  checksums_ = bytes.substr(covered_.size());
  const std::size_t pages = pages_in(covered_.size());
  if (checksums_.size() < 8 * pages) throw Error(ErrorKind::Damaged, "it is cut short");
  if (checksums_.size() > 8 * pages)
    throw Error(ErrorKind::Damaged, "it is longer than its header says");
  page_is_sound_ = std::vector<std::atomic<bool>>(pages);
}

std::string_view PagedFile::contents() const {
  return covered_.substr(sizeof(PagedHeader));
}

bool PagedFile::is_checked(const char* byte) const {
  return page_is_sound_[(byte - covered_.data()) / kPageBytes].load(std::memory_order_relaxed);
}

bool PagedFile::check_all() const {
  State unknown = State::Unknown;
  if (check(covered_)) state_.compare_exchange_strong(unknown, State::Sound);
  return !is_damaged();
}

bool PagedFile::check_pages(std::string_view part) const {
  const auto start = static_cast<std::size_t>(part.data() - covered_.data());
  for (std::size_t page = start / kPageBytes; page < pages_in(start + part.size()); ++page) {
    if (is_damaged() || page_is_sound_[page].load(std::memory_order_relaxed)) continue;
    if (page_checksum(covered_.substr(page * kPageBytes, kPageBytes), page) ==
        load<std::uint64_t>(checksums_, 8 * page)) {
      page_is_sound_[page].store(true, std::memory_order_relaxed);
    } else {
      mark_damaged();
    }
  }
  return !is_damaged();
}

}  // namespace kelso::endgame

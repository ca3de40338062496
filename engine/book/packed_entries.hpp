#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "engine/book/entries.hpp"

namespace kelso::book {

/// The entries as a book file holds them, which docs/book.md describes.
std::string pack(const Entries& book);

/// Reads what pack() writes, in place. The entries are sorted and lie in small blocks, so a probe
/// is a binary search for the block and a walk through it.
class PackedEntries {
 public:
  PackedEntries() = default;

  /// `bytes` must outlive this, unless they are part of `owner`. Throws an Error if they are cut
  /// short before the blocks.
  explicit PackedEntries(std::string_view bytes, std::shared_ptr<const std::string> owner = {});

  std::size_t size() const { return size_; }

  /// Throws an Error at the first fault. If there is none, find() throws none either.
  void for_each(const std::function<void(const Position&, Entry)>& visit) const;

  std::optional<Entry> find(const Position& position) const;

 private:
  std::size_t block_count() const;
  std::string_view block(std::size_t number) const;
  Entry unpack(const Position& position, std::string_view body) const;

  std::shared_ptr<const std::string> owner_;
  std::uint32_t size_ = 0;
  std::string_view efforts_;
  std::string_view block_ends_;
  std::string_view blocks_;
};

}  // namespace kelso::book

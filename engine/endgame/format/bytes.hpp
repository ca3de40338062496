#pragma once

#include <cassert>
#include <cstring>
#include <string_view>

#include "engine/support/sealed_file.hpp"

namespace kelso::endgame {

/// The record at `offset`, which need not be aligned.
template <class Record>
Record load(std::string_view bytes, std::size_t offset) {
  assert(offset + sizeof(Record) <= bytes.size());
  Record record;
  std::memcpy(&record, bytes.data() + offset, sizeof(Record));
  return record;
}

}  // namespace kelso::endgame

#pragma once

#include <cstdint>
#include <string_view>

#include "engine/book/entries.hpp"

namespace kelso::book {

/// Reads the entries of a book of version 1 or 2, or throws an Error.
Entries read_flat_entries(std::string_view bytes, std::uint32_t version);

}  // namespace kelso::book

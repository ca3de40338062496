#pragma once

#include <filesystem>
#include <memory>

#include "engine/endgame/value_source.hpp"

namespace kelso::endgame {

/// Whether the folder has files named as those of KingsRow's, Cake's or Chinook's tables are.
bool holds_foreign_tables(const std::filesystem::path& folder);

/// Opens them through KingsRow's driver. If that fails, the source has a warning and no values.
std::shared_ptr<const ValueSource> open_foreign_tables(const std::filesystem::path& folder,
                                                       int max_pieces, int cache_megabytes);

}  // namespace kelso::endgame

#pragma once

#include <deque>

#include "engine/endgame/format/table_file.hpp"
#include "engine/endgame/wdl.hpp"

namespace kelso::endgame {

/// The value of any position of up to four pieces in which both sides have some.
Wdl embedded_value(const Position& position);

/// The progress files of those endings, which also hold their counts.
const std::deque<TableFile>& embedded_progress();

}  // namespace kelso::endgame

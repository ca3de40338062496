#pragma once

#include <optional>

#include "engine/board/game.hpp"
#include "engine/book/book.hpp"
#include "engine/search/limits.hpp"
#include "engine/search/result.hpp"
#include "engine/support/random.hpp"

namespace kelso::book {

/// One of the good moves, chosen at random, and up to `line_count` lines in all, each with the
/// book's value as its score. Nothing if the book has no good move, if the house rule or the game's
/// history could change its values, or if a search within `limits` would know better.
std::optional<SearchResult> probe(const Book& book, const Game& game, const SearchLimits& limits,
                                  int line_count, Random& random);

}  // namespace kelso::book

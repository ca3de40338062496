#include "engine/games/query/game_search.hpp"

#include <bit>

namespace kelso {
namespace {

// Among a million games, two different ones share it with a chance of 3 in 100 million.
std::uint64_t fingerprint_of(const GameOutline& game) {
  Position position = game.start;
  auto hash = static_cast<std::uint64_t>(position.key());
  for (const Move move : game.moves) {
    position = position.after(move);
    hash = std::rotl(hash * 0x9E3779B97F4A7C15, 29) ^ static_cast<std::uint64_t>(position.key());
  }
  return hash;
}

}  // namespace

std::optional<FoundGame> GameSearch::consider(const pdn::Entry& entry, std::string_view file) {
  if (entry.error) return std::nullopt;
  const GameOutline game(entry.record);
  const std::optional<GameMatch> match = query_.match(game);
  if (!match) return std::nullopt;
  FoundGame found{*match, std::nullopt};
  if (duplicates_ != Duplicates::Keep) {
    if (files_.empty() || files_.back() != file) files_.emplace_back(file);
    const auto [first, is_new] =
        seen_.try_emplace(fingerprint_of(game), Seen{files_.size() - 1, entry.number});
    if (is_new == (duplicates_ == Duplicates::Only)) return std::nullopt;
    if (!is_new)
      found.original = FoundGame::Place{files_[first->second.file], first->second.number};
  }
  tally_.add(found);
  return found;
}

}  // namespace kelso

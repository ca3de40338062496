#include "engine/games/query/game_tally.hpp"

#include <algorithm>
#include <tuple>

namespace kelso {

void ResultCounts::add(pdn::Result result) {
  ++games;
  black_wins += result == pdn::Result::BlackWins ? 1 : 0;
  white_wins += result == pdn::Result::WhiteWins ? 1 : 0;
  draws += result == pdn::Result::Draw ? 1 : 0;
}

void GameTally::add(const GameMatch& match) {
  total_.add(match.result);
  if (!match.next) return;
  auto counts = std::ranges::find(moves_, *match.next, &MoveCounts::move);
  if (counts == moves_.end()) counts = moves_.insert(counts, {{}, *match.next});
  counts->add(match.result);
}

std::vector<MoveCounts> GameTally::moves() const {
  std::vector<MoveCounts> sorted = moves_;
  std::ranges::sort(sorted, {}, [](const MoveCounts& it) {
    return std::tuple(-it.games, it.move.from().bit(), it.move.to().bit(), it.move.captured());
  });
  return sorted;
}

}  // namespace kelso

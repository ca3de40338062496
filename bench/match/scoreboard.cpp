#include "bench/match/scoreboard.hpp"

#include <numeric>

namespace kelso::match {

Scoreboard::Scoreboard(const std::vector<std::string>& names,
                       const std::optional<SprtSettings>& sprt) {
  for (const std::string& name : names) standings_.push_back({name});
  if (sprt) test_.emplace(*sprt);
}

void Scoreboard::add(const BySide<int>& players, const Verdict& verdict,
                     std::optional<std::int64_t> pair) {
  ++terminations_[static_cast<int>(verdict.termination)];
  if (is_forfeit(verdict.termination) && verdict.winner) {
    ++standings_[players[opposite(*verdict.winner)]].forfeits;
  }

  const auto partner = pair ? half_played_.extract(*pair) : decltype(half_played_)::node_type{};
  if (pair && !partner) half_played_[*pair] = verdict;
  for (const Side side : kBothSides) {
    const int player = players[side];
    const int now = verdict.half_points(side);
    const int before = partner ? partner.mapped().half_points(opposite(side)) : 0;
    for (Tally* tally : {&standings_[player].tally, &tallies_[{player, players[opposite(side)]}]}) {
      tally->add_game(now);
      if (partner) tally->join(before, now);
    }
    if (partner && test_ && player == 0) test_pair(*pair, before + now);
  }
}

Tally Scoreboard::between(int player, int opponent) const {
  const auto found = tallies_.find({player, opponent});
  return found == tallies_.end() ? Tally{} : found->second;
}

std::vector<std::pair<int, int>> Scoreboard::meetings() const {
  std::vector<std::pair<int, int>> met;
  for (const auto& [players, tally] : tallies_) {
    if (players.first < players.second) met.push_back(players);
  }
  return met;
}

std::int64_t Scoreboard::games() const {
  return std::accumulate(terminations_.begin(), terminations_.end(), std::int64_t{0});
}

std::int64_t Scoreboard::forfeits() const {
  std::int64_t total = 0;
  for (const Standing& standing : standings_) total += standing.forfeits;
  return total;
}

std::optional<SequentialTest> Scoreboard::test() const {
  std::optional<SequentialTest> whole = test_;
  for (const auto& [pair, half_points] : untested_) whole->add_pair(half_points);
  return whole;
}

void Scoreboard::test_pair(std::int64_t pair, int half_points) {
  untested_[pair] = half_points;
  while (const auto next = untested_.extract(next_tested_)) {
    test_->add_pair(next.mapped());
    ++next_tested_;
  }
}

}  // namespace kelso::match

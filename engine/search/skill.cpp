#include "engine/search/skill.hpp"

#include <algorithm>
#include <array>

namespace kelso {
namespace {

struct Handicap {
  Depth depth;
  Score misjudgement;
};

constexpr std::array<Handicap, kFullSkill> kHandicaps = {{
    {1_ply, 5000_cp},
    {1_ply, 400_cp},
    {1_ply, 180_cp},
    {2_ply, 110_cp},
    {2_ply, 65_cp},
    {3_ply, 40_cp},
    {4_ply, 25_cp},
    {5_ply, 15_cp},
    {7_ply, 9_cp},
    {9_ply, 5_cp},
}};

}  // namespace

bool knows_how_to_finish(const Position& position, int level) {
  constexpr int kHuntsLonePiece = 4;
  constexpr int kWinsThreeAgainstTwo = 6;
  if (level < kHuntsLonePiece) return false;
  const int enemies = count(position.opponent());
  const int lead = count(position.mover()) - enemies;
  if (enemies == 1 || (enemies == 2 && level >= kWinsThreeAgainstTwo)) return lead >= 1;
  return enemies <= 3 && lead >= 2;
}

void limit_to_finishing(SearchLimits& limits, bool is_in_tablebase) {
  const std::uint64_t enough = is_in_tablebase ? 1000 : 100'000;
  limits.nodes = std::min(limits.nodes.value_or(enough), enough);
}

void limit_to_skill(SearchLimits& limits, int level) {
  limits.depth = std::min(limits.depth.value_or(kMaxDepth), kHandicaps.at(level).depth);
}

std::size_t choose_with_skill(std::span<const Line> lines, int level, Random& random) {
  const int spread = kHandicaps.at(level).misjudgement.value();
  std::size_t chosen = 0;
  Score best = -kInfinity;
  for (std::size_t index = 0; index < lines.size(); ++index) {
    const Score seen = lines[index].score + Score(random.below(spread + 1));
    if (seen > best) {
      best = seen;
      chosen = index;
    }
  }
  return chosen;
}

}  // namespace kelso

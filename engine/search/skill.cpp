#include "engine/search/skill.hpp"

#include <algorithm>
#include <array>

namespace kelso {
namespace {

struct Handicap {
  Depth depth;
  Score misjudgement;
};

constexpr std::array<Handicap, kFullSkill - 1> kHandicaps = {{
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

void limit_to_skill(SearchLimits& limits, int level) {
  limits.depth = std::min(limits.depth.value_or(kMaxDepth), kHandicaps.at(level - 1).depth);
}

std::size_t choose_with_skill(std::span<const Line> lines, int level, Random& random) {
  const int spread = kHandicaps.at(level - 1).misjudgement.value();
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

#include "engine/endgame/combinations.hpp"

namespace kelso::endgame::detail {
namespace {

constexpr RankTable rank_table(Side viewer) {
  RankTable table{};
  for (int place = 0; place < 4; ++place) {
    for (int before = 0; before <= kMaxSetSize; ++before) {
      auto& sums = table[place][before];
      for (unsigned byte = 1; byte < 256; ++byte) {
        const int bit = viewer == Side::Black ? 31 - __builtin_clz(byte) : __builtin_ctz(byte);
        const int furthest = 8 * place + (viewer == Side::Black ? bit : 7 - bit);
        const std::uint32_t rest = sums[byte ^ 1U << bit];
        sums[byte] = rest + (binomial(furthest, before + static_cast<int>(rest & 15) + 1) << 4) + 1;
      }
    }
  }
  return table;
}

// Two constants, because Clang limits the steps that it takes for one.
constexpr RankTable kBlackRanks = rank_table(Side::Black);
constexpr RankTable kWhiteRanks = rank_table(Side::White);

}  // namespace

constinit const std::array<RankTable, 2> kRankTables{kBlackRanks, kWhiteRanks};

}  // namespace kelso::endgame::detail

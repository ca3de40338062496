#include "engine/endgame/combinations.hpp"

namespace kelso::endgame::detail {

constinit const RankTable kRankTable = [] {
  RankTable table{};
  for (int place = 0; place < 4; ++place) {
    for (int below = 0; below <= kMaxSetSize; ++below) {
      auto& sums = table[place][below];
      for (unsigned byte = 1; byte < 256; ++byte) {
        const int top = 31 - __builtin_clz(byte);
        const std::uint32_t rest = sums[byte ^ 1U << top];
        const int size = below + static_cast<int>(rest & 15) + 1;
        sums[byte] = rest + (binomial(8 * place + top, size) << 4) + 1;
      }
    }
  }
  return table;
}();

}  // namespace kelso::endgame::detail

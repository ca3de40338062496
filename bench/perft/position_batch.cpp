#include "bench/perft/position_batch.hpp"

#include <algorithm>
#include <bit>

#ifdef KELSO_AVX2
#include <immintrin.h>
#endif

namespace kelso {
namespace {

int count_jump_paths(const Position& position) {
  int paths = 0;
  for_each_jump(position, [&](Move) { ++paths; });
  return paths;
}

#ifdef KELSO_AVX2

using FourBoards [[gnu::vector_size(32), gnu::may_alias]] = Bitboard;

[[KELSO_AVX2]] FourBoards count_each(FourBoards boards) {
  const __m256i nibble = _mm256_set1_epi8(0x0F);
  const __m256i bits_in_nibble =
      _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
  const __m256i low = _mm256_shuffle_epi8(bits_in_nibble, __m256i(boards) & nibble);
  const __m256i high = _mm256_shuffle_epi8(bits_in_nibble, __m256i(boards >> 4) & nibble);
  return FourBoards(_mm256_sad_epu8(low + high, _mm256_setzero_si256()));
}

// The lower ends of the single jumps along the diagonal of `shift` bits.
[[KELSO_AVX2]] FourBoards hops(FourBoards lower, FourBoards victims, FourBoards upper, int shift) {
  return lower & victims >> shift & upper >> (2 * shift);
}

#endif

}  // namespace

[[gnu::flatten]] std::uint64_t PositionBatch::count_paths(PortableKernel /*kernel*/) const {
  std::uint64_t paths = 0;
  for (int index = 0; index < size_; ++index) {
    const Position position = (*this)[index];
    paths += must_jump(position) ? count_jump_paths(position) : count_steps(position);
  }
  return paths;
}

#ifdef KELSO_AVX2

// Counts steps and single jumps without a branch. The few positions in which a jump may fork are
// left to the move generator.
[[KELSO_AVX2, gnu::flatten]] std::uint64_t PositionBatch::count_paths(Avx2Kernel /*kernel*/) {
  for (auto* boards : {&movers_, &opponents_, &kings_}) {
    std::fill_n(boards->begin() + size_, kLanes, 0);
  }
  const Bitboard if_white = -static_cast<Bitboard>(side_);
  FourBoards totals{};
  std::array<std::uint64_t, kCapacity / 64> forking{};
  for (int index = 0; index < size_; index += kLanes) {
    const FourBoards mover = *reinterpret_cast<const FourBoards*>(&movers_[index]);
    const FourBoards victims = *reinterpret_cast<const FourBoards*>(&opponents_[index]);
    const FourBoards kings = *reinterpret_cast<const FourBoards*>(&kings_[index]);
    const FourBoards empty = (mover | victims) ^ kAllSquares;
    const FourBoards up = mover & (kings | ~if_white);
    const FourBoards down = mover & (kings | if_white);

    const FourBoards up_hops = hops(up, victims, empty, 4) | hops(up, victims, empty, 5) << 32;
    const FourBoards down_hops = hops(empty, victims, down, 4) | hops(empty, victims, down, 5)
                                                                     << 32;
    const FourBoards up_steps = (up & empty >> 4) | (up & empty >> 5) << 32;
    const FourBoards down_steps = (empty & down >> 4) | (empty & down >> 5) << 32;
    const auto quiet = FourBoards((up_hops | down_hops) == 0);

    // A first hop is one path unless a king makes it, or some square offers a man two ways on.
    const FourBoards forks = if_white != 0
                                 ? (empty << 4 & victims) << 4 & (empty << 5 & victims) << 5
                                 : (empty >> 4 & victims) >> 4 & (empty >> 5 & victims) >> 5;
    const FourBoards crowned = mover & kings;
    const FourBoards king_landings =
        empty & ((crowned << 4 & victims) << 4 | (crowned << 5 & victims) << 5 |
                 (crowned >> 4 & victims) >> 4 | (crowned >> 5 & victims) >> 5);
    const auto simple = FourBoards((king_landings | (forks & empty & ~quiet)) == 0);

    totals += simple & (count_each(up_hops | (up_steps & quiet)) +
                        count_each(down_hops | (down_steps & quiet)));
    const auto lanes = static_cast<std::uint64_t>(_mm256_movemask_pd(__m256d(~simple)));
    forking[index / 64] |= lanes << (index % 64);
  }

  std::uint64_t paths = totals[0] + totals[1] + totals[2] + totals[3];
  for (int word = 0; word < std::ssize(forking); ++word) {
    for (std::uint64_t left = forking[word]; left != 0; left &= left - 1) {
      paths += count_jump_paths((*this)[64 * word + std::countr_zero(left)]);
    }
  }
  return paths;
}

#endif

}  // namespace kelso

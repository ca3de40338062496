#pragma once

#include <array>
#include <string_view>

// The numbers that shape the tree and share out the clock, each with its value, the range in which
// a tuner may move it, and the step at which its effect can be felt. Margins are in hundredths of a
// man, and reductions in hundredths of a ply. Tuners' files hold these names.
// clang-format off
#define KELSO_TUNABLES(X)                                                                         \
  X(aspiration_window,            8,    2,  100,   2)                                             \
  X(fade_per_quiet_ply,           5,    0,   12,   2) /* In 1024ths of the evaluation. */         \
  X(correction_per_ply,           9,    0,   40,   3) /* In 1024ths of the error. */              \
  X(history_bonus_per_ply,      450,   10, 2000, 150)                                             \
  /* Reverse futility pruning and razoring. */                                                    \
  X(futility_margin,             21,    0,  200,  10)                                             \
  X(futility_margin_per_ply,     12,    0,  100,   4)                                             \
  X(futility_depth,               6,    0,   16,   2)                                             \
  X(razor_margin,                38,    0,  200,  10)                                             \
  X(razor_margin_per_ply,        30,    0,  100,   6)                                             \
  X(razor_depth,                  4,    0,   16,   1)                                             \
  X(cramped_steps,                5,    0,   10,   1) /* With so few, no lead is trusted. */      \
  /* ProbCut. */                                                                                  \
  X(probcut_margin,               7,    0,  200,   6)                                             \
  X(probcut_margin_per_ply,       1,    0,   30,   1)                                             \
  X(probcut_depth,                5,    2,  100,   1)                                             \
  X(probcut_percent,             44,   10,   80,  10) /* Of the depth. */                         \
  X(probcut_low_percent,        145,   50,  500,  30) /* Of the margin, when behind. */           \
  X(probcut_floor_percent,       66,    0,   90,  10) /* Of the iteration's depth. */             \
  X(probcut_floor_gap,           50,    0,  200,  15) /* From beta, for the floor to apply. */    \
  /* Singular extensions. */                                                                      \
  X(singular_depth,               6,    3,  100,   1)                                             \
  X(singular_margin,             10,    0,  100,   4)                                             \
  X(singular_margin_percent,     50,    0,  400,  30) /* Of the depth, added to the margin. */    \
  /* Late move reductions (LMR). */                                                               \
  X(reduction_base,              42, -100,  300,  30)                                             \
  X(reduction_scale,             63,    0,  200,  12)                                             \
  X(reduction_per_history,      128,    0,  400,  40)                                             \
  X(reduction_off_main_line,     74,    0,  300,  30) /* In a non-PV node. */                     \
  X(reduction_spared_threat,    146,    0,  400,  40)                                             \
  X(reduction_spared_offer,      73,    0,  400,  50)                                             \
  /* Games run longer, but a quarter of the moves are forced and the early ones decide. */        \
  X(clock_moves,                 20,    5,   60,   4)                                             \
  X(clock_reserve_moves,         24,    0,   80,   8) /* Added when there is no increment. */     \
  X(clock_target_percent,       110,   20,  150,  15) /* Of a move's share; most stop short. */   \
  X(clock_limit_percent,        600,  100, 1000, 120)                                             \
  /* What a move's target gains or loses, in 1000ths. */                                          \
  X(clock_per_stable_iteration, 110,    0,  300,  60)                                             \
  X(clock_per_effort_percent,    12,    0,   20,   5)                                             \
  X(clock_per_score_drop,        25,    0,  200,  25)
// clang-format on

namespace kelso {

struct SearchTuning {
  /// Off, the search is exact minimax to its depth: no pruning, reduction or extension.
  bool selective = true;

#define KELSO_MEMBER(name, value, min, max, step) int name = (value);
  KELSO_TUNABLES(KELSO_MEMBER)
#undef KELSO_MEMBER
};

/// The search is compiled with these as constants. Only after Engine::tune() does it read others.
inline constexpr SearchTuning kBuiltInTuning;

struct Tunable {
  std::string_view name;
  int SearchTuning::* member;
  int min;
  int max;
  int step;

  bool is_of_clock() const { return name.starts_with("clock_"); }
};

#define KELSO_ENTRY(name, value, min, max, step) {#name, &SearchTuning::name, min, max, step},
inline constexpr auto kTunables = std::to_array<Tunable>({KELSO_TUNABLES(KELSO_ENTRY)});
#undef KELSO_ENTRY

}  // namespace kelso

#undef KELSO_TUNABLES

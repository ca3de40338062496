#pragma once

#include <array>
#include <string_view>

namespace kelso {

/// The numbers that shape the tree and share out the clock. Margins are in hundredths of a man, and
/// reductions in hundredths of a ply.
struct SearchTuning {
  /// Off, the search is exact minimax to its depth: no pruning, reduction or extension.
  bool selective = true;

  int aspiration_window = 8;
  int fade_per_quiet_ply = 5;  ///< In 1024ths of the estimate.
  int futility_margin = 21;
  int futility_margin_per_ply = 12;
  int futility_depth = 6;
  int razor_margin = 38;
  int razor_margin_per_ply = 30;
  int razor_depth = 4;
  int probcut_margin = 7;
  int probcut_margin_per_ply = 1;
  int probcut_depth = 5;
  int probcut_percent = 44;       ///< Of the depth.
  int probcut_low_percent = 145;  ///< Of the margin, for a position that looks poor.
  int reduction_base = 42;
  int reduction_scale = 63;
  int reduction_per_history = 128;
  int reduction_off_main_line = 74;
  int reduction_spared_threat = 146;
  int history_bonus_per_ply = 450;
  int reduction_spared_offer = 73;
  int correction_per_ply = 9;  ///< In 1024ths of the error.
  int cramped_steps = 5;       ///< No margin protects a side with only this many steps.

  // Games run longer, but a quarter of the moves are forced and the early ones decide.
  int clock_moves = 20;
  int clock_reserve_moves = 24;    ///< Added when there is no increment.
  int clock_target_percent = 110;  ///< Of a move's share. Most moves stop well short of it.
  int clock_limit_percent = 600;
  // What a move's target gains or loses, in 1000ths.
  int clock_per_stable_iteration = 155;
  int clock_per_effort_percent = 18;
  int clock_per_score_drop = 25;
};

/// A number that a tuner may move, and the step at which its effect can be felt.
struct Tunable {
  std::string_view name;
  int SearchTuning::* member;
  int min;
  int max;
  int step;

  bool is_of_clock() const { return name.starts_with("clock_"); }
};

inline constexpr auto kTunables = std::to_array<Tunable>({
    {"aspiration_window", &SearchTuning::aspiration_window, 2, 100, 2},
    {"fade_per_quiet_ply", &SearchTuning::fade_per_quiet_ply, 0, 12, 2},
    {"futility_margin", &SearchTuning::futility_margin, 0, 200, 10},
    {"futility_margin_per_ply", &SearchTuning::futility_margin_per_ply, 0, 100, 4},
    {"futility_depth", &SearchTuning::futility_depth, 0, 16, 2},
    {"razor_margin", &SearchTuning::razor_margin, 0, 200, 10},
    {"razor_margin_per_ply", &SearchTuning::razor_margin_per_ply, 0, 100, 6},
    {"razor_depth", &SearchTuning::razor_depth, 0, 16, 1},
    {"probcut_margin", &SearchTuning::probcut_margin, 0, 200, 6},
    {"probcut_margin_per_ply", &SearchTuning::probcut_margin_per_ply, 0, 30, 1},
    {"probcut_depth", &SearchTuning::probcut_depth, 2, 100, 1},
    {"probcut_percent", &SearchTuning::probcut_percent, 10, 80, 10},
    {"probcut_low_percent", &SearchTuning::probcut_low_percent, 50, 500, 30},
    {"reduction_base", &SearchTuning::reduction_base, -100, 300, 30},
    {"reduction_scale", &SearchTuning::reduction_scale, 0, 200, 12},
    {"reduction_per_history", &SearchTuning::reduction_per_history, 0, 400, 40},
    {"reduction_off_main_line", &SearchTuning::reduction_off_main_line, 0, 300, 30},
    {"reduction_spared_threat", &SearchTuning::reduction_spared_threat, 0, 400, 40},
    {"history_bonus_per_ply", &SearchTuning::history_bonus_per_ply, 10, 2000, 150},
    {"reduction_spared_offer", &SearchTuning::reduction_spared_offer, 0, 400, 50},
    {"correction_per_ply", &SearchTuning::correction_per_ply, 0, 40, 3},
    {"cramped_steps", &SearchTuning::cramped_steps, 0, 10, 1},
    {"clock_moves", &SearchTuning::clock_moves, 5, 60, 4},
    {"clock_reserve_moves", &SearchTuning::clock_reserve_moves, 0, 80, 8},
    {"clock_target_percent", &SearchTuning::clock_target_percent, 20, 150, 15},
    {"clock_limit_percent", &SearchTuning::clock_limit_percent, 100, 1000, 120},
    {"clock_per_stable_iteration", &SearchTuning::clock_per_stable_iteration, 0, 300, 60},
    {"clock_per_effort_percent", &SearchTuning::clock_per_effort_percent, 0, 20, 5},
    {"clock_per_score_drop", &SearchTuning::clock_per_score_drop, 0, 200, 25},
});

}  // namespace kelso

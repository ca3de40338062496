#pragma once

#include <array>
#include <string_view>

namespace kelso {

/// The numbers that shape the tree. Margins are in hundredths of a man.
struct SearchTuning {
  /// Off, the search is exact minimax to its depth: no pruning, reduction or extension.
  bool selective = true;

  int aspiration_window = 12;
  int futility_margin = 20;
  int futility_margin_per_ply = 22;
  int futility_depth = 5;
  int probcut_margin = 15;
  int probcut_margin_per_ply = 4;
  int probcut_depth = 4;
  int probcut_percent = 40;
  int reduction_base = 40;  ///< Reductions are in hundredths of a ply.
  int reduction_scale = 45;
  int reduction_per_history = 60;
  int reduction_off_main_line = 60;
  int history_bonus_per_ply = 160;
  int threat_extensions = 1;
};

/// A number that a tuner may move, and the step at which its effect can be felt.
struct Tunable {
  std::string_view name;
  int SearchTuning::* member;
  int min;
  int max;
  int step;
};

inline constexpr auto kTunables = std::to_array<Tunable>({
    {"aspiration_window", &SearchTuning::aspiration_window, 2, 100, 4},
    {"futility_margin", &SearchTuning::futility_margin, 0, 200, 10},
    {"futility_margin_per_ply", &SearchTuning::futility_margin_per_ply, 0, 100, 6},
    {"futility_depth", &SearchTuning::futility_depth, 0, 16, 2},
    {"probcut_margin", &SearchTuning::probcut_margin, 0, 200, 8},
    {"probcut_margin_per_ply", &SearchTuning::probcut_margin_per_ply, 0, 30, 2},
    {"probcut_depth", &SearchTuning::probcut_depth, 2, 100, 1},
    {"probcut_percent", &SearchTuning::probcut_percent, 10, 80, 10},
    {"reduction_base", &SearchTuning::reduction_base, -100, 300, 30},
    {"reduction_scale", &SearchTuning::reduction_scale, 0, 200, 12},
    {"reduction_per_history", &SearchTuning::reduction_per_history, 0, 400, 30},
    {"reduction_off_main_line", &SearchTuning::reduction_off_main_line, 0, 300, 30},
    {"history_bonus_per_ply", &SearchTuning::history_bonus_per_ply, 10, 1000, 50},
    {"threat_extensions", &SearchTuning::threat_extensions, 0, 8, 1},
});

}  // namespace kelso

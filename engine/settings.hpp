#pragma once

#include <string>
#include <string_view>

#include "engine/board/move_generation.hpp"
#include "engine/platform/kernel.hpp"

namespace kelso {

/// Skill levels run from 1, which a child can beat, to this, which is full strength.
inline constexpr int kFullSkill = 10;

/// The largest transposition table whose buckets 32 bits of a key can number.
inline constexpr int kMaxHashMegabytes = 131072;

/// As Settings::eval_file, this selects the hand-written evaluation.
inline constexpr std::string_view kHandwrittenEvaluation = "handwritten";

/// Everything that can be set on an Engine. options.hpp gives users' names for these.
struct Settings {
  int hash_megabytes = 64;
  int threads = 1;
  int multi_pv = 1;  ///< More than there are legal moves means all of them.
  int move_overhead_ms = 20;
  int skill_level = kFullSkill;

  /// A file of weights, in UTF-8. Empty means the embedded ones; see also kHandwrittenEvaluation.
  std::string eval_file;

  /// The folder of endgame tables, in UTF-8. Empty means default_tablebase_folder().
  std::string endgame_path;

  /// Tables of more pieces than this are not used. Up to four, no folder is read.
  int endgame_pieces = 10;

  /// The memory that the driver of another engine's tables may use.
  int endgame_cache_megabytes = 256;

  /// For the choices of weak levels and of the book. Zero takes a new seed for each game.
  int seed = 0;

  /// Whether to play from the book, and its file in UTF-8. Empty means the embedded book.
  bool own_book = false;
  std::string book_file;

  /// For front ends: whether the opponent's time will be used, and the rule for their games. A
  /// search goes by the rule of the Game that it is given.
  bool ponder = false;
  bool max_capture = false;

  Kernel kernel = best_kernel();

  CaptureRule capture_rule() const {
    return max_capture ? CaptureRule::MostPieces : CaptureRule::Free;
  }
};

}  // namespace kelso

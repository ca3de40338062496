#pragma once

#include <cstdint>

// The binary interface of KingsRow's table driver, egdb64.dll.

namespace kelso::endgame::egdb {

/// Square N is bit N - 1.
struct Board {
  std::uint32_t black;
  std::uint32_t white;
  std::uint32_t kings;
  std::uint32_t unused = 0;
};

inline constexpr int kPlainBoard = 0;

/// What `look_up` gives when it knows.
inline constexpr int kWin = 1;
inline constexpr int kLoss = 2;
inline constexpr int kDraw = 3;

struct Driver {
  /// `mover` is 0 for Black.
  int (*look_up)(Driver*, Board*, int mover, int only_if_cached);
  void (*reset_statistics)(Driver*);
  void* (*statistics)(Driver*);
  int (*verify)(Driver*);  ///< 0 if every file is sound.
  int (*close)(Driver*);
  void* own_data;
};

/// `egdb_identify`, which gives 0 if it knows the folder.
using Identify = int(const char* folder, int* format, int* pieces);

/// `egdb_open`, which gives null if it fails.
using Open = Driver*(int board_kind, int pieces, int cache_megabytes, const char* folder,
                     void (*log)(char*));

}  // namespace kelso::endgame::egdb

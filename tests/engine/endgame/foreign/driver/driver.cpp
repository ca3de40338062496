// Stands in for KingsRow's table driver. `db5.idx` holds the format and the cache that it wants.
// `db5.cpr` holds one drawn position, and then the word `end`. Elsewhere the larger side wins.

#include <bit>
#include <fstream>
#include <string>

#include "engine/endgame/foreign/driver_interface.hpp"

#ifdef _WIN32
#define KELSO_DRIVER_EXPORT extern "C" __declspec(dllexport)
#else
#define KELSO_DRIVER_EXPORT extern "C" [[gnu::visibility("default")]]
#endif

namespace {

namespace egdb = kelso::endgame::egdb;

struct Tables : egdb::Driver {
  egdb::Board drawn;
  std::string last_word;
  void (*log)(char*);
};

Tables& tables_of(egdb::Driver* driver) {
  return *static_cast<Tables*>(driver);
}

int look_up(egdb::Driver* driver, egdb::Board* board, int mover, int /*only_if_cached*/) {
  const egdb::Board& drawn = tables_of(driver).drawn;
  if (board->black == drawn.black && board->white == drawn.white && board->kings == drawn.kings)
    return egdb::kDraw;
  const bool black_wins = std::popcount(board->black) > std::popcount(board->white);
  return black_wins == (mover == 0) ? egdb::kWin : egdb::kLoss;
}

int verify(egdb::Driver* driver) {
  if (tables_of(driver).last_word == "end") return 0;
  tables_of(driver).log(std::string("db5.cpr  failed\n").data());
  return 1;
}

int close_tables(egdb::Driver* driver) {
  delete &tables_of(driver);
  return 0;
}

}  // namespace

KELSO_DRIVER_EXPORT int egdb_identify(const char* folder, int* format, int* pieces) {
  *pieces = 5;
  return std::ifstream(std::string(folder) + "/db5.idx") >> *format ? 0 : 1;
}

KELSO_DRIVER_EXPORT egdb::Driver* egdb_open(int /*board_kind*/, int /*pieces*/, int cache_megabytes,
                                            const char* folder, void (*log)(char*)) {
  int format = 0;
  int wanted_cache = 0;
  std::ifstream(std::string(folder) + "/db5.idx") >> format >> wanted_cache;
  std::ifstream data(std::string(folder) + "/db5.cpr");
  if (!data || cache_megabytes != wanted_cache) {
    log(std::string("Cannot open db5.cpr\n").data());
    return nullptr;
  }
  auto* const tables =
      new Tables{{look_up, nullptr, nullptr, verify, close_tables, nullptr}, {}, {}, log};
  data >> tables->drawn.black >> tables->drawn.white >> tables->drawn.kings >> tables->last_word;
  return tables;
}

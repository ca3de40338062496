#include "engine/endgame/embedded/built_in_dte.hpp"

#include <mutex>
#include <set>

namespace kelso::endgame {

DteCode built_in_dte(const Position& position) {
  static std::mutex solving;
  static DteTables tables;
  static std::set<Slice> solved;

  const Slice wanted(Placements::of(position).matchup());
  const std::scoped_lock lock(solving);
  if (!solved.contains(wanted)) {
    for (const Slice& slice : with_dependencies({wanted})) {
      if (solved.contains(slice)) continue;
      solve_dte(slice, tables, [](double) {});
      solved.insert(slice);
    }
  }
  return tables.code(position);
}

}  // namespace kelso::endgame

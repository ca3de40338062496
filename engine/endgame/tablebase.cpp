#include "engine/endgame/tablebase.hpp"

#include <algorithm>

#include "engine/endgame/embedded/embedded.hpp"

namespace kelso {

Tablebase::Tablebase(const std::filesystem::path& /*folder*/) {}

std::vector<std::string> Tablebase::warnings() const {
  return {};
}

std::optional<Wdl> Tablebase::probe(const Position& position) const {
  if (position.mover() == 0) return Wdl::Loss;
  if (position.opponent() == 0 || position.piece_count() > max_pieces_) return std::nullopt;
  return endgame::embedded_value(position);
}

std::optional<Wdl> Tablebase::value(const Position& position) const {
  return probe(position);
}

std::optional<Outcome> Tablebase::outcome(const Position& position) const {
  const std::optional<Wdl> known = value(position);
  if (!known) return std::nullopt;
  if (known == Wdl::Draw) return Outcome{Wdl::Draw, 0};
  if (known == Wdl::Win) {
    return Outcome{Wdl::Win, std::max(1, endgame::embedded_win_plies(position))};
  }
  int plies = 0;
  for (const Move move : legal_moves(position)) {
    const int rest = position.is_reversible(move) ? outcome(position.after(move))->plies : 0;
    plies = std::max(plies, rest + 1);
  }
  return Outcome{Wdl::Loss, plies};
}

}  // namespace kelso

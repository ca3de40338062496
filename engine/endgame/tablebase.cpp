// The files hold only what a short search cannot find. This is that search. It always ends, since
// it goes deeper only by way of a capture or a man's move.

#include "engine/endgame/tablebase.hpp"

#include <algorithm>

#include "engine/endgame/embedded/built_in_dte.hpp"
#include "engine/endgame/embedded/embedded.hpp"
#include "engine/endgame/embedded/layout.hpp"
#include "engine/endgame/tablebase_files.hpp"

namespace kelso {
namespace {

[[gnu::always_inline]] inline std::optional<int> look_up(
    const endgame::MatchupMap<endgame::StoredMatchup>& stored, const Position& position) {
  const auto placements = endgame::Placements::of(position);
  const auto* const part = stored[placements.matchup()];
  return part != nullptr ? part->at(placements) : std::nullopt;
}

// Whether every move is a capture or a man's step. That includes having no move.
bool must_leave(const Position& position) {
  return std::ranges::none_of(legal_paths(position),
                              [&](Move move) { return position.is_reversible(move); });
}

class ProbeSearch {
 public:
  ProbeSearch(const Tablebase& tablebase, const endgame::TablebaseFiles& files)
      : tablebase_(tablebase), files_(files) {}

  std::optional<Wdl> value(const Position& position) const;
  std::optional<Outcome> outcome(const Position& position) const;

 private:
  std::optional<Wdl> value_of_leaving(const Position& position) const;
  std::optional<int> shallow_win_dtz(const Position& position) const;
  std::optional<int> win_dtz(const Position& position) const;
  std::optional<Outcome> outcome_without_win(const Position& position) const;

  const Tablebase& tablebase_;
  const endgame::TablebaseFiles& files_;
};

std::optional<Wdl> ProbeSearch::value(const Position& position) const {
  if (const std::optional<Wdl> stored = tablebase_.probe(position)) return stored;
  if (must_leave(position)) {
    // A calm position gets here only if its slice is missing, and is not searched.
    const bool in_reach =
        must_jump(position) || !can_step(position) ||
        (position.piece_count() <= tablebase_.max_pieces() && is_threatened(position));
    return in_reach ? value_of_leaving(position) : std::nullopt;
  }
  const std::optional<int> plies = win_dtz(position);
  if (!plies) return std::nullopt;
  if (*plies > 0) return Wdl::Win;
  const std::optional<Outcome> found = outcome_without_win(position);
  return found ? std::optional(found->value) : std::nullopt;
}

std::optional<Outcome> ProbeSearch::outcome(const Position& position) const {
  const std::optional<Wdl> known = value(position);
  if (!known) return std::nullopt;
  if (known == Wdl::Draw) return Outcome{Wdl::Draw, 0};
  if (must_leave(position)) return Outcome{*known, has_legal_move(position) ? 1 : 0};
  if (known == Wdl::Loss) return outcome_without_win(position);
  const std::optional<int> plies = win_dtz(position);
  return plies ? std::optional(Outcome{Wdl::Win, *plies}) : std::nullopt;
}

// The best that the captures and men's steps give: a loss if there are none.
std::optional<Wdl> ProbeSearch::value_of_leaving(const Position& position) const {
  std::optional<Wdl> best = Wdl::Loss;
  for (const Move move : legal_paths(position)) {
    if (position.is_reversible(move)) continue;
    const std::optional<Wdl> reply = value(position.after(move));
    if (reply == Wdl::Loss) return Wdl::Win;
    best = best && reply ? std::optional(std::max(*best, -*reply)) : std::nullopt;
  }
  return best;
}

// The plies of a win of one or two, or else 0.
std::optional<int> ProbeSearch::shallow_win_dtz(const Position& position) const {
  const std::optional<Wdl> leaving = value_of_leaving(position);
  if (!leaving) return std::nullopt;
  if (leaving == Wdl::Win) return 1;
  int plies = 0;
  for (const Move move : legal_paths(position)) {
    const Position next = position.after(move);
    if (!position.is_reversible(move) || !must_leave(next)) continue;
    if (!has_legal_move(next)) return 1;
    const std::optional<Wdl> reply = value(next);
    if (!reply) return std::nullopt;
    if (reply == Wdl::Loss) plies = 2;
  }
  return plies;
}

// The plies of a win, or 0 if the position is not one.
std::optional<int> ProbeSearch::win_dtz(const Position& position) const {
  if (must_leave(position)) {
    const std::optional<Wdl> known = value(position);
    return known ? std::optional(known == Wdl::Win ? 1 : 0) : std::nullopt;
  }
  if (const std::optional<Wdl> stored = tablebase_.probe(position)) {
    if (stored != Wdl::Win) return 0;
  } else if (position.piece_count() > tablebase_.max_pieces() || !is_threatened(position)) {
    return std::nullopt;
  }
  const std::optional<int> shallow = shallow_win_dtz(position);
  return shallow == 0 ? look_up(files_.dtz(), position) : shallow;
}

// Tells a draw from a loss, for a position that has a king's step and is not a win.
std::optional<Outcome> ProbeSearch::outcome_without_win(const Position& position) const {
  const std::optional<Wdl> leaving = value_of_leaving(position);
  if (!leaving) return std::nullopt;
  if (leaving != Wdl::Loss) return Outcome{Wdl::Draw, 0};
  int longest = 0;
  for (const Move move : legal_paths(position)) {
    if (!position.is_reversible(move)) continue;
    const std::optional<int> plies = win_dtz(position.after(move));
    if (!plies) return std::nullopt;
    if (*plies == 0 || *plies >= kQuietPlyLimit) return Outcome{Wdl::Draw, 0};
    longest = std::max(longest, *plies);
  }
  return Outcome{Wdl::Loss, longest + 1};
}

std::shared_ptr<const endgame::TablebaseFiles> built_in_files() {
  static const auto files = std::make_shared<const endgame::TablebaseFiles>("");
  return files;
}

std::shared_ptr<const endgame::TablebaseFiles> files_to_probe(const std::filesystem::path& named,
                                                              int max_pieces) {
  const std::filesystem::path folder = endgame::tablebase_folder(named);
  if (max_pieces <= endgame::kEmbeddedPieces) return built_in_files();
  return std::make_shared<endgame::TablebaseFiles>(folder, max_pieces);
}

}  // namespace

Tablebase::Tablebase() : files_(built_in_files()), max_pieces_(files_->max_pieces()) {}

Tablebase::Tablebase(const std::filesystem::path& folder, int max_pieces)
    : files_(files_to_probe(folder, max_pieces)),
      max_pieces_(std::min(max_pieces, files_->max_pieces())) {}

int Tablebase::complete_pieces() const {
  for (const endgame::Slice& slice : endgame::slices_up_to(max_pieces_)) {
    if (slice.pieces() <= endgame::kEmbeddedPieces) continue;
    if (!files_->missing_files({&slice, 1}).empty()) return slice.pieces() - 1;
  }
  return max_pieces_;
}

std::optional<Wdl> Tablebase::probe(const Position& position) const {
  if (position.mover() == 0) return Wdl::Loss;
  const int pieces = position.piece_count();
  if (position.opponent() == 0 || pieces > max_pieces_) return std::nullopt;
  if (pieces <= endgame::kEmbeddedPieces) return endgame::embedded_value(position);
  if (must_jump(position) || is_threatened(position)) return std::nullopt;
  const std::optional<int> value = look_up(files_->wdl(), position);
  return value ? std::optional(static_cast<Wdl>(*value)) : std::nullopt;
}

std::optional<Wdl> Tablebase::value(const Position& position) const {
  return ProbeSearch(*this, *files_).value(position);
}

std::optional<Outcome> Tablebase::outcome(const Position& position) const {
  return ProbeSearch(*this, *files_).outcome(position);
}

std::optional<Wdl> Tablebase::spoiled_value(const Position& position) const {
  if (position.piece_count() != endgame::kSpoiledPieces) return std::nullopt;
  return files_->spoiled_value(position, [&](const Position& at) { return value(at); });
}

std::optional<Wdl> Tablebase::value_without_rule(const Position& position) const {
  const std::optional<Wdl> under_rule = value(position);
  const int pieces = position.piece_count();
  if (under_rule != Wdl::Draw || pieces < endgame::kSpoiledPieces) return under_rule;
  if (const std::optional<Wdl> spoiled = spoiled_value(position)) return spoiled;
  const bool all_are_found = pieces == endgame::kSpoiledPieces && complete_pieces() >= pieces;
  return all_are_found ? under_rule : std::nullopt;
}

std::optional<int> Tablebase::distance_to_end(const Position& position) const {
  if (!has_legal_move(position)) return 0;
  if (position.piece_count() > endgame::kEmbeddedPieces) return std::nullopt;
  if (probe(position).value_or(Wdl::Draw) == Wdl::Draw) return std::nullopt;
  return endgame::plies_of(endgame::built_in_dte(position));
}

std::vector<std::string> Tablebase::warnings() const {
  return files_->warnings();
}

bool Tablebase::drop_changed_files() const {
  return files_->drop_changed_files();
}

}  // namespace kelso

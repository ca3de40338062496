// The files hold only what a short search cannot find. This is that search. It always ends, since
// it goes deeper only by way of a capture or a man's move.

#include "engine/endgame/tablebase.hpp"

#include <algorithm>

#include "engine/endgame/embedded/built_in_dte.hpp"
#include "engine/endgame/embedded/embedded.hpp"
#include "engine/endgame/embedded/layout.hpp"
#include "engine/endgame/foreign/foreign_tables.hpp"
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

// The best that the moves give, a loss if there are none, or nothing if an unknown one may be
// better.
template <class ReplyOf>
std::optional<Wdl> best_of(const MoveList& moves, ReplyOf reply_of) {
  std::optional<Wdl> best = Wdl::Loss;
  for (const Move move : moves) {
    const std::optional<Wdl> reply = reply_of(move);
    if (reply == Wdl::Loss) return Wdl::Win;
    best = best && reply ? std::optional(std::max(*best, -*reply)) : std::nullopt;
  }
  return best;
}

// With no DTZ to settle a threat, only a search can, and that might go round for ever.
std::optional<Wdl> searched_value(const Tablebase& tablebase, const Position& position,
                                  int threats) {
  if (const std::optional<Wdl> stored = tablebase.probe(position)) return stored;
  const bool is_free = must_jump(position) || !can_step(position);
  if (!is_free &&
      (threats == 0 || !is_threatened(position) || position.piece_count() > tablebase.max_pieces()))
    return std::nullopt;
  return best_of(legal_paths(position), [&](Move move) {
    return searched_value(tablebase, position.after(move), is_free ? threats : threats - 1);
  });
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
  MoveList moves = legal_paths(position);
  moves.erase_if([&](Move move) { return position.is_reversible(move); });
  return best_of(moves, [&](Move move) { return value(position.after(move)); });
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

Tablebase::Tablebase()
    : files_(built_in_files()), source_(files_), max_pieces_(files_->max_pieces()) {}

Tablebase::Tablebase(const std::filesystem::path& folder, int max_pieces, int cache_megabytes)
    : files_(files_to_probe(folder, max_pieces)), source_(files_) {
  if (max_pieces > endgame::kEmbeddedPieces && files_->max_named_pieces() == 0) {
    const std::filesystem::path found = endgame::tablebase_folder(folder);
    if (endgame::holds_foreign_tables(found))
      source_ = endgame::open_foreign_tables(found, max_pieces, cache_megabytes);
  }
  max_pieces_ = std::min(max_pieces, std::max(files_->max_pieces(), source_->max_pieces()));
}

bool Tablebase::is_foreign() const {
  return max_pieces_ > files_->max_pieces();
}

int Tablebase::complete_pieces() const {
  for (const endgame::Slice& slice :
       endgame::slices_up_to(std::min(max_pieces_, endgame::kMaxPieces))) {
    if (slice.pieces() <= endgame::kEmbeddedPieces) continue;
    if (!files_->missing_files({&slice, 1}).empty()) return slice.pieces() - 1;
  }
  return max_pieces_;
}

std::optional<Wdl> Tablebase::probe(const Position& position, Fetch fetch) const {
  if (position.mover() == 0) return Wdl::Loss;
  const int pieces = position.piece_count();
  if (position.opponent() == 0 || pieces > max_pieces_) return std::nullopt;
  if (pieces <= endgame::kEmbeddedPieces) return endgame::embedded_value(position);
  if (must_jump(position) || is_threatened(position)) return std::nullopt;
  return source_->calm_value(position, fetch);
}

std::optional<Wdl> Tablebase::value(const Position& position) const {
  constexpr int kMostThreatsInARow = 4;
  const std::optional<Wdl> known =
      is_foreign() ? std::nullopt : ProbeSearch(*this, *files_).value(position);
  return known ? known : searched_value(*this, position, kMostThreatsInARow);
}

std::optional<Outcome> Tablebase::outcome(const Position& position) const {
  if (is_foreign() && position.piece_count() > endgame::kEmbeddedPieces) return std::nullopt;
  return ProbeSearch(*this, *files_).outcome(position);
}

std::optional<Wdl> Tablebase::spoiled_value(const Position& position) const {
  if (position.piece_count() < endgame::kFewestSpoiledPieces || value(position) != Wdl::Draw)
    return std::nullopt;
  const std::optional<Wdl> without_rule = value_without_rule(position);
  return without_rule == Wdl::Draw ? std::nullopt : without_rule;
}

std::optional<Wdl> Tablebase::value_without_rule(const Position& position) const {
  const std::optional<Wdl> under_rule = value(position);
  const int pieces = position.piece_count();
  if (under_rule != Wdl::Draw || pieces < endgame::kFewestSpoiledPieces || is_foreign())
    return under_rule;
  if (must_jump(position)) {
    return best_of(legal_jumps(position),
                   [&](Move jump) { return value_without_rule(position.after(jump)); });
  }
  if (pieces > max_pieces_) return std::nullopt;
  const auto placements = endgame::Placements::of(position);
  const endgame::StoredMatchup* const part = files_->wdl()[placements.matchup()];
  if (part == nullptr || !part->knows_spoiled) return std::nullopt;
  if (!part->spoiled) return Wdl::Draw;
  const std::optional<int> entry = part->spoiled->at(part->index.of(placements));
  return entry ? std::optional(static_cast<Wdl>(*entry)) : std::nullopt;
}

std::optional<int> Tablebase::distance_to_end(const Position& position) const {
  if (!has_legal_move(position)) return 0;
  const int pieces = position.piece_count();
  if (pieces > endgame::kEmbeddedPieces &&
      (pieces > endgame::kMaxDtePieces ||
       files_->dte()[endgame::Placements::of(position).matchup()] == nullptr))
    return std::nullopt;
  const Wdl value = value_without_rule(position).value_or(Wdl::Draw);
  if (value == Wdl::Draw) return std::nullopt;
  if (pieces <= endgame::kEmbeddedPieces) return endgame::plies_of(endgame::built_in_dte(position));
  if (value == Wdl::Win && !must_jump(position)) {
    const std::optional<int> moves = look_up(files_->dte(), position);
    return moves ? std::optional(2 * *moves - 1) : std::nullopt;
  }
  std::optional<int> best;
  for (const Move move : legal_paths(position)) {
    const Position next = position.after(move);
    if (value == Wdl::Win && value_without_rule(next) != Wdl::Loss) continue;
    const std::optional<int> rest = distance_to_end(next);
    if (!rest) return std::nullopt;
    if (!best || (value == Wdl::Win) == (*rest + 1 < *best)) best = *rest + 1;
  }
  return best;
}

std::vector<std::string> Tablebase::warnings() const {
  return source_->warnings();
}

bool Tablebase::drop_changed_files() const {
  return files_->drop_changed_files();
}

}  // namespace kelso

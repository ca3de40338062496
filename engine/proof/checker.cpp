#include "engine/proof/checker.hpp"

#include <algorithm>
#include <deque>
#include <optional>
#include <string>
#include <unordered_map>
#include <utility>

#include <fmt/format.h>

#include "engine/notation/fen.hpp"
#include "engine/notation/move_text.hpp"
#include "engine/notation/square_text.hpp"
#include "engine/support/error.hpp"

namespace kelso::proof {
namespace {

// What the checks of a win and of a draw share: the moves to follow, the tables and the history.
class StrategyAudit {
 public:
  StrategyAudit(const Proof& proof, const Strategy& strategy, const Tablebase& tablebase,
                Support& support, std::function<void()> on_move)
      : proof_(&proof),
        strategy_(&strategy),
        tablebase_(&tablebase),
        support_(&support),
        on_move_(std::move(on_move)) {
    const auto run = game().positions().last(game().quiet_plies() + 1);
    for (const Position& position : run) ++occurrences_[position];
    std::erase_if(occurrences_, [](const auto& entry) { return entry.second < 2; });
  }

  const Game& game() const { return proof_->game; }
  bool prover_moves(const Position& position) const {
    return position.side_to_move() == strategy_->prover;
  }

  /// The positions that the game has had twice, so that coming back to one draws it.
  const auto& repeated() const { return occurrences_; }

  /// The strategy's move, or else every reply.
  MoveList moves_to_follow(const Position& position, bool is_first_visit) const {
    MoveList moves = legal_moves(position, game().capture_rule());
    if (!prover_moves(position)) return moves;
    const auto found = strategy_->moves.find(position);
    if (found == strategy_->moves.end()) refuse_for_want_of_move(position);
    if (!moves.contains(found->second)) refuse(position, "the move is not legal");
    moves.erase_if([&](Move move) { return move != found->second; });
    if (is_first_visit) {
      support_->used.push_back(position);
      on_move_();
    }
    return moves;
  }

  /// For the prover, if the count of quiet plies is 0.
  std::optional<Wdl> table_value(const Position& position) const {
    if (!is_in_reach_of_tables(position)) return std::nullopt;
    const std::optional<Wdl> value = tablebase_->value(position);
    return value && !prover_moves(position) ? -*value : value;
  }

  int table_plies(const Position& position) const {
    const std::optional<Outcome> outcome = tablebase_->outcome(position);
    if (!outcome) refuse_for_want_of_tables(position);
    return outcome->plies;
  }

  void rest_on_tables(const Position& position, bool is_first_visit) const {
    support_->table_positions += is_first_visit ? 1 : 0;
    support_->table_pieces = std::max(support_->table_pieces, position.piece_count());
  }

  /// The move is remembered, since a wrong one shows only further on.
  void note_arrival(const Position& from, Move move) {
    arrivals_.try_emplace(from.after(move), from, move);
  }

  [[noreturn]] void refuse(const Position& position, std::string_view cause) const {
    throw Error(
        ErrorKind::Damaged,
        fmt::format("{}'s {} fails at {}: {}{}", kelso::to_text(strategy_->prover),
                    kelso::to_text(strategy_->goal), to_fen(position), cause, way_to(position)));
  }

 private:
  bool is_in_reach_of_tables(const Position& position) const {
    return game().capture_rule() == CaptureRule::Free &&
           position.piece_count() <= proof_->table_pieces;
  }

  // From the prover's last move.
  std::string way_to(Position position) const {
    std::vector<Move> moves;
    while (position != game().position() && (moves.empty() || !prover_moves(position))) {
      const auto& [from, move] = arrivals_.at(position);
      moves.insert(moves.begin(), move);
      position = from;
    }
    if (moves.empty()) return "";
    return fmt::format(". It arises by {} from {}", kelso::to_text(moves), to_fen(position));
  }

  [[noreturn]] void refuse_for_want_of_move(const Position& position) const {
    const std::optional<Wdl> value = table_value(position);
    if (!value && is_in_reach_of_tables(position)) refuse_for_want_of_tables(position);
    if (value && *value < strategy_->goal)
      refuse(position, fmt::format("the tables call it a {}", kelso::to_text(*value)));
    refuse(position, "the proof has no move there");
  }

  [[noreturn]] void refuse_for_want_of_tables(const Position& position) const {
    throw Error(ErrorKind::Resources,
                fmt::format("cannot check the proof: the tables here lack {0}. It needs those of "
                            "{1} pieces, which 'kelso db build --pieces {1}' makes",
                            to_fen(position), proof_->table_pieces));
  }

  const Proof* proof_;
  const Strategy* strategy_;
  const Tablebase* tablebase_;
  Support* support_;
  std::function<void()> on_move_;
  std::unordered_map<Position, int, PositionHash> occurrences_;
  std::unordered_map<Position, std::pair<Position, Move>, PositionHash> arrivals_;
};

// A win must end. Captures and men's moves cannot go round, so it is enough that every run of quiet
// plies is short and meets no position twice. Only such a run is followed by recursion.
class WinAudit {
 public:
  explicit WinAudit(StrategyAudit& audit) : audit_(&audit) {
    for (const auto& [position, times] : audit.repeated()) {
      if (audit.table_value(position) == Wdl::Win)
        nearest_repeat_ = std::min(nearest_repeat_, audit.table_plies(position));
    }
  }

  void run() {
    const Game& game = audit_->game();
    if (game.ending() == Ending::Repetition)
      audit_->refuse(game.position(), "the game is drawn by repetition");
    follow(game.position(), game.quiet_plies(), true);
    while (!run_starts_.empty()) {
      const Position start = run_starts_.back();
      run_starts_.pop_back();
      follow(start, 0, false);
    }
  }

 private:
  static constexpr int kUnderWay = -1;
  static constexpr int kInTables = -2;

  // Gives the most plies that the run may still take, the one that ends it included.
  int follow(const Position& position, int count, bool in_first_run) {
    const auto [entry, is_new] = plies_.try_emplace(position, kUnderWay);
    int& plies = entry->second;
    if (is_new) {
      plies = explore(position, count, in_first_run);
    } else if (plies == kUnderWay) {
      audit_->refuse(position, "play comes back to it, and so never ends");
    }
    // A table's value allows for the rule when the count is 0, and then no caller needs the plies.
    if (plies == kInTables && count > 0) plies = audit_->table_plies(position);
    if (plies > 0 && count + plies > kQuietPlyLimit) refuse_as_too_slow(position);
    return plies;
  }

  int explore(const Position& position, int count, bool in_first_run) {
    if (!has_legal_move(position)) {
      if (audit_->prover_moves(position)) audit_->refuse(position, "it has no move, and has lost");
      return 0;
    }
    if (count >= kQuietPlyLimit) refuse_as_too_slow(position);
    if (position != audit_->game().position() && audit_->repeated().contains(position))
      audit_->refuse(position, "it occurs for the third time");
    if (is_won_by_tables(position, in_first_run)) {
      audit_->rest_on_tables(position, true);
      return kInTables;
    }
    int longest = 0;
    for (const Move move : audit_->moves_to_follow(position, true)) {
      audit_->note_arrival(position, move);
      if (position.is_reversible(move)) {
        longest = std::max(longest, follow(position.after(move), count + 1, in_first_run));
      } else {
        run_starts_.push_back(position.after(move));
      }
    }
    return longest + 1;
  }

  // The tables' distance falls with each ply of their play, so it passes by every repeated position
  // that is no nearer to the goal.
  bool is_won_by_tables(const Position& position, bool in_first_run) const {
    if (audit_->table_value(position) != Wdl::Win) return false;
    return !in_first_run || audit_->repeated().empty() ||
           audit_->table_plies(position) <= nearest_repeat_;
  }

  [[noreturn]] void refuse_as_too_slow(const Position& position) const {
    audit_->refuse(position, "the 80-ply rule can end the game first");
  }

  StrategyAudit* audit_;
  int nearest_repeat_ = kQuietPlyLimit;
  std::unordered_map<Position, int, PositionHash> plies_;
  std::vector<Position> run_starts_;
};

// A draw need not end: it is enough that play never gets to a loss. A higher count of quiet plies
// can only help, so each position is judged at the least count that reaches it.
class DrawAudit {
 public:
  explicit DrawAudit(StrategyAudit& audit) : audit_(&audit) {}

  void run() {
    const Game& game = audit_->game();
    if (game.ending() == Ending::Repetition) return;
    reach(game.position(), game.quiet_plies());
    while (!waiting_.empty()) {
      const auto [position, count] = waiting_.front();
      waiting_.pop_front();
      if (Visit& visit = visits_.at(position); visit.count == count) judge(position, visit);
    }
  }

 private:
  struct Visit {
    int count;
    bool is_looked_up = false;
    bool is_followed = false;
  };

  void reach(const Position& position, int count) {
    const auto [entry, is_new] = visits_.try_emplace(position, Visit{count});
    if (!is_new && entry->second.count <= count) return;
    entry->second.count = count;
    waiting_.emplace(count == 0 ? waiting_.begin() : waiting_.end(), position, count);
  }

  void judge(const Position& position, Visit& visit) {
    if (!has_legal_move(position)) {
      if (audit_->prover_moves(position)) audit_->refuse(position, "it has no move, and has lost");
      return;
    }
    const int count = visit.count;
    if (count >= kQuietPlyLimit) return;
    if (is_held_by_tables(position, count))
      return audit_->rest_on_tables(position, !std::exchange(visit.is_looked_up, true));
    const bool is_first_visit = !std::exchange(visit.is_followed, true);
    for (const Move move : audit_->moves_to_follow(position, is_first_visit)) {
      if (audit_->repeated().contains(position.after(move))) continue;
      audit_->note_arrival(position, move);
      reach(position.after(move), position.is_reversible(move) ? count + 1 : 0);
    }
  }

  bool is_held_by_tables(const Position& position, int count) const {
    const std::optional<Wdl> value = audit_->table_value(position);
    if (value != Wdl::Loss) return value.has_value();
    return count > 0 && count + audit_->table_plies(position) > kQuietPlyLimit;
  }

  StrategyAudit* audit_;
  std::unordered_map<Position, Visit, PositionHash> visits_;
  std::deque<std::pair<Position, int>> waiting_;
};

}  // namespace

Support check(const Proof& proof, const Tablebase& tablebase,
              const std::function<void(double)>& on_progress) {
  if (proof.strategies.empty()) throw Error("the proof claims nothing");
  std::size_t listed = 0;
  for (const Strategy& strategy : proof.strategies) listed += strategy.moves.size();
  Support support;
  const auto on_move = [&] {
    constexpr std::size_t kMovesPerReport = 4096;
    if (on_progress && support.used.size() % kMovesPerReport == 0)
      on_progress(static_cast<double>(support.used.size()) / static_cast<double>(listed));
  };
  for (const Strategy& strategy : proof.strategies) {
    StrategyAudit audit(proof, strategy, tablebase, support, on_move);
    if (strategy.goal == Wdl::Win) {
      WinAudit(audit).run();
    } else {
      DrawAudit(audit).run();
    }
  }
  if (tablebase.drop_changed_files())
    throw Error(ErrorKind::Busy, "a file of the tables changed while the proof was checked");
  return support;
}

void check_and_trim(Proof& proof, const Tablebase& tablebase) {
  const Support support = check(proof, tablebase);
  for (Strategy& strategy : proof.strategies) {
    Strategy needed{strategy.prover, strategy.goal};
    for (const Position& position : support.used) {
      if (position.side_to_move() == strategy.prover)
        needed.moves.insert(strategy.moves.extract(position));
    }
    strategy = std::move(needed);
  }
  proof.table_pieces = support.table_pieces;
}

}  // namespace kelso::proof

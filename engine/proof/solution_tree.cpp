#include "engine/proof/solution_tree.hpp"

#include <algorithm>
#include <map>
#include <unordered_map>
#include <utility>

#include "engine/proof/model_play.hpp"

namespace kelso::proof {
namespace {

// As much as a reader cares for.
constexpr int kMostVariations = 12;
constexpr std::size_t kMostVariationsOfAMove = 3;
constexpr int kLongestWinningLine = 600;
constexpr int kLongestDrawingLine = 60;
constexpr int kLongestVariation = 30;
constexpr int kLongestDrawInTables = 20;

// A variation that joins another line as soon as this is only another order of moves.
constexpr int kLongestTransposition = 4;

// A variation of a variation ranks like one of the main line so many plies later.
constexpr int kPliesForNesting = 6;

// The tree may cost twice what the proof did, and never has less than this.
constexpr std::uint64_t kFewestTreeNodes = 2'000'000;
constexpr std::uint64_t kQuestionsInBudget = 32;

class TreeGrower {
 public:
  TreeGrower(Solution& solution, const Game& root, Inquiry& inquiry, ModelPlay& play)
      : solution_(&solution),
        root_(&root),
        inquiry_(&inquiry),
        play_(&play),
        first_lead_(lead_in(root)) {}

  // The most telling parts come first, since the budget may run out.
  void grow(std::uint64_t key_nodes) {
    follow(*root_, solution_->tree, true);
    if (prover_moves(*root_) && !solution_->tree.moves.empty()) try_other_keys(key_nodes);
    adopt(*root_, solution_->tree, 0);
    while (!forks_.empty()) {
      const auto fork = forks_.extract(forks_.begin());
      add_variations(fork.mapped());
    }
  }

 private:
  // A choice of the defender's.
  struct Fork {
    Game game;
    SolutionMove* chosen;
    int nesting;
  };

  bool is_win() const { return solution_->goal() == Wdl::Win; }
  bool prover_moves(const Game& game) const {
    return game.position().side_to_move() == solution_->prover;
  }
  int lead_in(const Game& game) const {
    return lead_after_jumps(game.position(), solution_->prover, game.capture_rule());
  }

  // Whether what remains is routine: the winner has gained a piece, or the holder has got level.
  bool is_routine(const Game& game) const {
    const Position& position = game.position();
    if (must_jump(position) || position.piece_count() == root_->position().piece_count())
      return false;
    const int lead = lead_in(game);
    if (is_win() && lead > std::max(first_lead_, 0)) return true;
    return lead >= (is_win() ? 1 : 0) && play_->is_in_tables(game);
  }

  void follow(Game game, SolutionLine& line, bool is_main) {
    for (int plies_in_tables = 0;; plies_in_tables += play_->is_in_tables(game) ? 1 : 0) {
      std::optional<LineEnd> end = natural_end(game, line);
      if (!end && is_long_enough(game, std::ssize(line.moves), plies_in_tables, is_main))
        end = play_->is_in_tables(game) ? LineEnd::Tables : LineEnd::Cut;
      const std::optional<Move> move = end ? std::nullopt : play_->next_move(game);
      if (!move) {
        line.end = end.value_or(LineEnd::Cut);
        return;
      }
      line.moves.push_back({*move});
      game.play(*move);
    }
  }

  std::optional<LineEnd> natural_end(const Game& game, const SolutionLine& line) const {
    if (const std::optional<Ending> ending = game.ending())
      return ending == Ending::NoMoves ? LineEnd::Won : LineEnd::Drawn;
    if (!is_win() && !line.moves.empty() && game.occurrences() > 1) return LineEnd::Repeats;
    const auto shown = shown_.find(game.position());
    return shown == shown_.end() ? std::nullopt : std::optional(shown->second);
  }

  bool is_long_enough(const Game& game, std::ptrdiff_t plies, int plies_in_tables,
                      bool is_main) const {
    if (is_main && is_win()) return plies >= kLongestWinningLine;
    // A line stops with the prover's move, and not in the middle of an exchange.
    if (must_jump(game.position()) || prover_moves(game)) return false;
    return plies >= (is_main ? kLongestDrawingLine : kLongestVariation) || is_routine(game) ||
           (!is_win() && plies_in_tables >= kLongestDrawInTables / (is_main ? 1 : 2));
  }

  void try_other_keys(std::uint64_t nodes) {
    const MoveList moves = root_->legal_moves();
    SolutionMove& key = solution_->tree.moves.front();
    for (const Move move : moves) {
      if (move == key.move) continue;
      const std::optional<bool> does =
          inquiry_->gets(game_after(*root_, move), solution_->prover, solution_->goal(), nodes);
      if (!does) solution_->undecided_moves.push_back(move);
      if (does == true) solution_->second_solutions.push_back(move);
    }
    key.is_only = moves.size() > 1 && solution_->second_solutions.empty() &&
                  solution_->undecided_moves.empty();
  }

  // Stars a line that has its place in the tree, and notes where it may branch.
  void adopt(Game game, SolutionLine& line, int nesting) {
    bool is_instructive = true;
    for (SolutionMove& step : line.moves) {
      shown_.try_emplace(game.position(), nesting == 0 ? LineEnd::MainLine : LineEnd::Variation);
      is_instructive = is_instructive && !is_routine(game);
      const int ply = game.plies() - root_->plies();
      if (prover_moves(game)) {
        if (ply > 0) step.is_only = play_->is_only_move(game, step.move);
      } else if (is_instructive && (nesting == 0 || &step != &line.moves.front())) {
        forks_.emplace(ply + kPliesForNesting * nesting, Fork{game, &step, nesting});
      }
      game.play(step.move);
    }
  }

  void add_variations(const Fork& fork) {
    const bool has_room = variations_ < kMostVariations;
    if (!has_room && fork.nesting > 0) return;
    std::vector<SolutionLine>& lines = fork.chosen->variations;
    lines.reserve(kMostVariationsOfAMove);  // The forks point into them.
    for (const Move move : play_->other_defences(fork.game, fork.chosen->move)) {
      if (variations_ == kMostVariations || lines.size() == kMostVariationsOfAMove) {
        solution_->defences_left_out += fork.nesting == 0 ? 1 : 0;
        continue;
      }
      SolutionLine line{.moves = {{move}}};
      follow(game_after(fork.game, move), line, false);
      const bool joins = line.end == LineEnd::MainLine || line.end == LineEnd::Variation;
      if (joins && std::ssize(line.moves) <= kLongestTransposition) continue;
      ++variations_;
      adopt(fork.game, lines.emplace_back(std::move(line)), fork.nesting + 1);
    }
  }

  Solution* solution_;
  const Game* root_;
  Inquiry* inquiry_;
  ModelPlay* play_;
  int first_lead_;
  int variations_ = 0;
  std::multimap<int, Fork> forks_;  // The earliest first.
  std::unordered_map<Position, LineEnd, PositionHash> shown_;
};

Side prover_in(const Game& game, Wdl value) {
  const Side mover = game.position().side_to_move();
  const bool is_mover = value == Wdl::Draw
                            ? lead_after_jumps(game.position(), mover, game.capture_rule()) <= 0
                            : value == Wdl::Win;
  return is_mover ? mover : opposite(mover);
}

}  // namespace

void grow_tree(Solution& solution, const Game& game, Solver& solver, Engine& adviser,
               SolverLimits budget, const SearchControl& control) {
  const std::uint64_t nodes = std::min(std::max(2 * solution.finding.nodes, kFewestTreeNodes),
                                       budget.nodes.value_or(UINT64_MAX));
  const std::uint64_t question_nodes = nodes / kQuestionsInBudget + 1;
  budget.nodes = nodes;
  solution.prover = prover_in(game, *solution.finding.value());
  Inquiry inquiry(solver, budget, control);
  ModelPlay play(inquiry, adviser, solution.prover, solution.goal(), question_nodes);
  TreeGrower(solution, game, inquiry, play).grow(3 * question_nodes);
}

}  // namespace kelso::proof

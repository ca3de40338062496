#include "engine/practice/finder.hpp"

#include <algorithm>
#include <atomic>

#include "engine/practice/motifs.hpp"
#include "engine/practice/only_move.hpp"
#include "engine/support/parallel.hpp"

namespace kelso::practice {
namespace {

// The shares of the nodes for a glance at a position, a draft of its puzzle, and each lone rival.
constexpr std::uint64_t kGlanceShare = 500;
constexpr std::uint64_t kDraftShare = 40;
constexpr std::uint64_t kRivalShare = 8;

// A defence can go on finding only moves for ever.
constexpr int kMostChoicesToWin = 6;
constexpr int kMostChoicesToDraw = 3;

Key key_for_either_colour(const Position& position) {
  return (position.side_to_move() == Side::Black ? position : position.turned()).key();
}

std::vector<Key> keys_of_turns(const Exercise& puzzle) {
  std::vector<Key> keys;
  Position position = puzzle.start;
  for (std::size_t ply = 0; ply < puzzle.solution.size(); ++ply) {
    if (ply % 2 == 0) keys.push_back(key_for_either_colour(position));
    position = position.after(puzzle.solution[ply]);
  }
  return keys;
}

// How many plies a plain search must look ahead before `move` stands out for good.
int plies_to_see(Engine& plain, const Position& position, Move move) {
  constexpr Score kStandsOut = 50_cp;
  constexpr Depth kDeepest = 16_ply;
  constexpr std::uint64_t kMostNodes = 150'000;
  constexpr int kIterationsToBeSure = 4;
  int last_unseen = 0;
  int depth = 0;
  plain.new_game();
  const SearchControl until_sure([&] { return depth >= last_unseen + kIterationsToBeSure; });
  plain.search(
      Game(position), {.depth = kDeepest, .nodes = kMostNodes, .analysis = true}, until_sure,
      [&](const SearchResult& so_far) {
        if (depth >= last_unseen + kIterationsToBeSure) return;
        depth = so_far.depth.value();
        if (so_far.best_move() != move || so_far.score() - so_far.lines.back().score < kStandsOut) {
          last_unseen = depth;
        }
      });
  return last_unseen + 1;
}

// Works out one position's puzzle, either as a quick draft or with every check.
class Composer {
 public:
  Composer(Engine& engine, std::uint64_t nodes, bool is_draft, const SearchControl& control)
      : engine_(&engine), nodes_(nodes), is_draft_(is_draft), control_(&control) {}

  // All but the difficulty.
  std::optional<Exercise> compose(const Position& start) {
    std::optional<OnlyMove> first = only_move(start, std::nullopt);
    if (!first) return std::nullopt;
    Exercise puzzle{.start = start, .goal = first->result};
    Game game(start);
    std::vector<Move> line = std::move(first->line.moves);
    game.play(line.front());
    choices_ = 1;
    while (extend(game, line, puzzle.goal)) continue;
    puzzle.solution.assign(game.moves().begin(), game.moves().end());
    puzzle.themes = themes_of(puzzle, line);
    return puzzle;
  }

  int choices() const { return choices_; }

 private:
  std::optional<OnlyMove> only_move(const Position& position, std::optional<Wdl> goal) {
    std::optional<OnlyMove> only = find_only_move(
        *engine_, position, nodes_, is_draft_ ? kLooseMargins : kStrictMargins, *control_);
    if (!only || only->result != goal.value_or(only->result)) return std::nullopt;
    if (!is_draft_ && has_hidden_rival(*engine_, position, *only, nodes_ / kRivalShare, *control_))
      return std::nullopt;
    return only;
  }

  // Adds the best reply and the solver's next move, if that is forced or the only one. `line`
  // begins with the moves of `game`, and goes on with what is expected.
  bool extend(Game& game, std::vector<Move>& line, Wdl goal) {
    if (game.ending()) return false;
    const auto plies = static_cast<std::size_t>(game.plies());
    if (line.size() < plies + 2) {
      const SearchLimits limits{.nodes = nodes_ / kRivalShare + 1, .analysis = true};
      replace_from(line, plies, engine_->search(game, limits, *control_).best_line().moves);
    }
    const Move reply = line[plies];
    const Position next = game.position().after(reply);
    if (std::ranges::count(game.positions(), next) > 0) return false;

    const MoveList moves = legal_moves(next);
    if (moves.size() == 1 && moves.front().is_jump()) {
      if (line.size() < plies + 2) line.push_back(moves.front());
    } else {
      if (choices_ == (goal == Wdl::Win ? kMostChoicesToWin : kMostChoicesToDraw)) return false;
      const std::optional<OnlyMove> only = only_move(next, goal);
      if (!only) return false;
      replace_from(line, plies + 1, only->line.moves);
      ++choices_;
    }
    game.play(reply);
    game.play(line[plies + 1]);
    return true;
  }

  static void replace_from(std::vector<Move>& line, std::size_t ply, std::span<const Move> rest) {
    line.resize(ply);
    line.insert(line.end(), rest.begin(), rest.end());
  }

  Engine* engine_;
  std::uint64_t nodes_;
  bool is_draft_;
  const SearchControl* control_;
  int choices_ = 0;
};

int difficulty_of(int plies_ahead, int choices) {
  return std::min((plies_ahead + choices) / 2, kMaxDifficulty);
}

}  // namespace

PuzzleFinder::PuzzleFinder(const Settings& engine_settings, const FinderSettings& settings)
    : settings_(settings) {
  Settings strong = engine_settings;
  strong.threads = strong.multi_pv = 1;
  const Settings plain{.hash_megabytes = 1,
                       .multi_pv = 2,
                       .eval_file = std::string(kHandwrittenEvaluation),
                       .endgame_pieces = 0};
  for (int index = 0; index < std::max(settings.threads, 1); ++index)
    workers_.push_back({Engine(strong), Engine(plain)});
}

void PuzzleFinder::add(std::span<const pdn::Record> records,
                       const std::function<bool()>& wants_stop) {
  std::vector<std::vector<Exercise>> found(records.size());
  std::atomic<std::size_t> next = 0;
  for_each_index(workers_.size(), static_cast<int>(workers_.size()), [&](std::size_t worker) {
    const SearchControl control([&] { return wants_stop && wants_stop(); });
    for (std::size_t index = next++; index < records.size(); index = next++)
      found[index] = look_through(workers_[worker], records[index], control);
  });
  for (std::vector<Exercise>& of_game : found) {
    for (Exercise& puzzle : of_game) {
      if (!is_wanted(puzzle)) continue;
      for (const Key key : keys_of_turns(puzzle)) used_.insert(key);
      ++kept_[{puzzle.goal, puzzle.difficulty}];
      puzzles_.push_back(std::move(puzzle));
    }
  }
}

std::vector<Exercise> PuzzleFinder::puzzles() const {
  std::vector<Exercise> sorted = puzzles_;
  std::ranges::stable_sort(sorted, {}, &Exercise::difficulty);
  return sorted;
}

std::vector<Exercise> PuzzleFinder::look_through(Worker& worker, const pdn::Record& record,
                                                 const SearchControl& control) const {
  std::vector<Exercise> found;
  std::set<Key> seen;
  worker.strong.new_game();
  const Game game = record.game();
  for (const Position& position : game.positions()) {
    control.poll();
    if (control.is_stopped()) break;
    const Key key = key_for_either_colour(position);
    if (used_.contains(key) || !seen.insert(key).second) continue;
    // A position that was set up is likely to be a problem, too deep for a short search.
    const bool is_problem = position == record.start && position != Position::start();
    if (!is_problem) {
      const auto glance = find_only_move(worker.strong, position, settings_.nodes / kGlanceShare,
                                         kLooseMargins, control);
      // A chance that the players go on missing makes one puzzle.
      const auto begins_so = [&](const Exercise& puzzle) {
        return puzzle.solution.front() == glance->line.moves.front();
      };
      if (!glance || std::ranges::any_of(found, begins_so)) continue;
    }
    const auto compose = [&](std::uint64_t nodes, bool is_draft) {
      Composer composer(worker.strong, nodes, is_draft, control);
      std::optional<Exercise> puzzle = composer.compose(position);
      if (!puzzle) return puzzle;
      puzzle->difficulty = difficulty_of(
          plies_to_see(worker.plain, position, puzzle->solution.front()), composer.choices());
      return is_wanted(*puzzle) ? puzzle : std::nullopt;
    };
    if (!is_problem && !compose(settings_.nodes / kDraftShare, true)) continue;
    std::optional<Exercise> puzzle = compose(settings_.nodes, false);
    if (!puzzle || control.is_stopped()) continue;
    for (const Key later : keys_of_turns(*puzzle)) seen.insert(later);
    found.push_back(std::move(*puzzle));
  }
  return found;
}

bool PuzzleFinder::is_wanted(const Exercise& puzzle) const {
  if (!settings_.selection.admits(puzzle) || used_.contains(key_for_either_colour(puzzle.start)))
    return false;
  const auto kept = kept_.find({puzzle.goal, puzzle.difficulty});
  if (!settings_.quota || kept == kept_.end()) return true;
  return kept->second < (puzzle.goal == Wdl::Win ? *settings_.quota : *settings_.quota / 4);
}

}  // namespace kelso::practice

#pragma once

// Reviewing a game or a position.
//
//     Engine engine;
//     const Review review = review_record(engine, record, {.limits = {.nodes = 100'000}});
//     const std::string conclusion = conclusion_of(review, record);
//     const std::string pdn = to_text(annotated(record, review));

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "engine/engine.hpp"
#include "engine/notation/pdn/record.hpp"
#include "engine/proof/solution.hpp"

namespace kelso::analysis {

/// What to do with a record. One with no moves is always taken as a position.
enum class Task : std::uint8_t {
  JudgeMoves,      ///< Judge each move of the main line.
  SearchPosition,  ///< Search the position after the last move.
  Solve,           ///< Prove the result of the set-up position, or else of the last.
  SolveLast,       ///< Prove the result of the position after the last move.
};

struct ReviewSettings {
  /// For each position. A move that may be a mistake gets some twenty times as much.
  SearchLimits limits;
  Task task = Task::JudgeMoves;
  proof::SolutionOptions solving;

  bool is_solving() const { return task == Task::Solve || task == Task::SolveLast; }
};

enum class Verdict : std::uint8_t { Good, Dubious, Blunder };

/// A sacrifice that forces jumps and wins more pieces than it gave.
struct Shot {
  int given = 0;
  int taken = 0;
  std::vector<Move> moves;  ///< With the best defence, to the last jump.

  int gain() const { return taken - given; }
};

struct PlayedMove {
  Line line;  ///< Starts with the move.

  /// How far it falls short of the best. A certain win, or any larger lead, counts as ten men.
  Score cost = kDraw;
  Verdict verdict = Verdict::Good;

  /// The verdict is no estimate: the result of this move is certain, and so is that of the best,
  /// or at least that it does better.
  bool proved = false;

  /// It belongs to a three-move ballot, which the players do not choose.
  bool in_ballot = false;

  /// It scores like a mistake, but this ending comes out as after the best move when played out.
  bool same_result = false;

  std::optional<Shot> shot;          ///< The one that a good move begins.
  std::optional<Shot> shot_allowed;  ///< The one that answers a mistake.

  Move move() const { return line.moves.front(); }
};

struct PositionReview {
  Position position;
  int ply = 0;  ///< How many moves of the record came before.
  SearchResult search;
  std::optional<Shot> shot;  ///< The one that the best move begins.
  std::optional<PlayedMove> played;

  /// For a position by itself that only the 80-ply rule draws: the win or loss that it would be.
  std::optional<Wdl> spoiled;

  /// It is a draw in tables that are too old to tell.
  bool may_be_spoiled = false;

  /// The best line, or one without moves if the side to move has none.
  Line best() const;
};

struct Review {
  Task task = Task::JudgeMoves;

  /// One for each move that was judged, or else just one, with no move.
  std::vector<PositionReview> positions;

  /// The index of the move that lost the game. Only a game that was lost has one.
  std::optional<int> losing_ply;

  /// Of a position that was to be solved, whether it was or not.
  std::optional<proof::Solution> solution;

  /// The review was cut short. A position then has its best lines so far. A game, which is judged
  /// from its end, lacks its first moves and perhaps all of them.
  bool stopped = false;

  bool is_of_game() const { return task == Task::JudgeMoves; }
};

/// Gets the share of a record's work that is done, from 0 to 1.
using ShareCallback = std::function<void(double)>;

/// Reviews a record on the calling thread, and with a clean slate: under a depth or node limit the
/// result does not depend on what `engine` did before. Judging moves with no limit is an Error.
Review review_record(Engine& engine, const pdn::Record& record, const ReviewSettings& settings,
                     const SearchControl& control = {}, const ShareCallback& on_progress = {});

/// A sentence on how the game was lost, or on how far a position was solved. It may be empty.
std::string conclusion_of(const Review& review, const pdn::Record& record);

/// `record` with the review's marks and notes in place of Kelso's earlier ones. All that the user
/// wrote stays.
pdn::Record annotated(pdn::Record record, const Review& review);

}  // namespace kelso::analysis

#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "engine/engine.hpp"
#include "engine/proof/strategy.hpp"

namespace kelso::proof {

/// The first limit reached ends the work. With none it goes on until it is done or stopped.
struct SolverLimits {
  std::optional<std::uint64_t> nodes;
  std::optional<Milliseconds> time;

  /// Asks only whether the side to move gets at least this, which can be far less work.
  std::optional<Wdl> at_least;
};

enum class Halt : std::uint8_t { Running, Solved, Nodes, Time, Memory, Stopped };

/// What is proved, at the end or so far. Values are for the side to move, under both draw rules.
struct Finding {
  Wdl lower = Wdl::Loss;
  Wdl upper = Wdl::Win;

  /// Solved means that the question is answered: the bounds meet, or they decide `at_least`.
  Halt halt = Halt::Running;

  /// A move that gets `lower`, if that is a draw or a win and the game is not over.
  std::optional<Move> move;

  /// The search's opinion, which proves nothing. It has no moves if no search was needed.
  Line guess;

  std::uint64_t nodes = 0;             ///< Of this call.
  std::uint64_t proved_positions = 0;  ///< Of all calls, and of what was loaded.
  int hash_permille = 0;               ///< How much of the room for proved positions is used.
  Milliseconds time{};

  std::optional<Wdl> value() const { return lower == upper ? std::optional(lower) : std::nullopt; }
};

/// Called on the thread that called solve(), when a bound moves and about once a second.
using FindingCallback = std::function<void(const Finding&)>;

/// Proves wins, losses and draws. The evaluation and the search only say where to look first.
/// What it has proved stays with it, so a second question about the same game, or about a position
/// near it, goes on from there. It is used by one thread at a time.
///
///     Solver solver(engine);
///     Finding found = solver.solve(game, {.time = Milliseconds(10'000)});
class Solver {
 public:
  /// Takes the engine's threads, hash size, evaluation and tablebase, and keeps no reference to it.
  explicit Solver(const Engine& engine);
  Solver(Solver&& other) noexcept;
  Solver& operator=(Solver&& other) noexcept;
  ~Solver();

  /// Works on the game's current position. A game that is over has its result as both bounds.
  Finding solve(const Game& game, const SolverLimits& limits = {},
                const SearchControl& control = {}, const FindingCallback& on_progress = {});

  /// What is proved already, at the cost of a few look-ups.
  Finding known(const Game& game);

  /// How `prover` gets at least `goal`, a draw or a win, if that is proved. The side to move's
  /// strategy shows the lower bound, and the other side's the upper. It has no moves if the game is
  /// over or a table settles it.
  std::optional<Strategy> strategy(const Game& game, Side prover, Wdl goal);

  /// The move that strategy() would play here for the side to move, without the rest of it.
  std::optional<Move> proving_move(const Game& game, Wdl goal);

  /// Roughly how many nodes the proof took that `prover` gets `goal`, if it is proved: 0 if a
  /// table or forced jumps settle it. The most stubborn defence leads to the greatest effort.
  std::optional<std::uint64_t> effort(const Game& game, Side prover, Wdl goal);

  /// The most pieces of the tables that it uses.
  int tablebase_pieces() const;

  /// Forgets everything, which makes room for an unrelated position.
  void clear();

  /// All that it has learned, as the bytes of a file, for load() to go on from.
  std::string save() const;

  /// Replaces what it knows. Throws an Error, and changes nothing, if the bytes are damaged, need a
  /// larger hash, or rest on tables that this solver lacks.
  void load(std::string_view bytes);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace kelso::proof

#include "engine/proof/solver.hpp"

#include <algorithm>
#include <utility>

#include "engine/proof/campaign.hpp"
#include "engine/proof/strategy_reader.hpp"
#include "engine/support/sealed_file.hpp"

namespace kelso::proof {
namespace {

constexpr SealedFormat kSolverState{.magic = "KELSOSOL", .version = 1, .name = "solver state"};

// Sixteenths of the hash. The last two shares are at least a megabyte each.
constexpr std::size_t kTableShare = 11;
constexpr std::size_t kStackShare = 1;
constexpr int kEstimatesShare = 3;
constexpr int kGuideShare = 1;

std::shared_ptr<const Network> network_for_solver(const std::string& file) {
  if (file.empty()) return Network::embedded();
  return file == kHandwrittenEvaluation ? nullptr : Network::load(file);
}

// Another engine's tables may call a win what the 80-ply rule draws.
Tablebase exact_part_of(const Tablebase& tablebase) {
  return tablebase.is_foreign() ? Tablebase() : tablebase;
}

Finding finding_at_the_end(Ending ending) {
  const Wdl value = ending == Ending::NoMoves ? Wdl::Loss : Wdl::Draw;
  return {.lower = value, .upper = value, .halt = Halt::Solved};
}

}  // namespace

struct Solver::Parts {
  // What the entries of a table were proved under.
  struct Premises {
    CaptureRule rule = CaptureRule::Free;
    std::vector<Position> repeated;  // For the entries that are near a repetition.
  };

  Settings settings;
  Tablebase tablebase;
  std::shared_ptr<const Network> network;
  std::unique_ptr<NodeTable> table;
  Premises premises;
  TranspositionTable estimates{std::max(settings.hash_megabytes * kEstimatesShare / 16, 1)};
  std::optional<Engine> guide;

  std::size_t sixteenths(std::size_t count) const {
    return static_cast<std::size_t>(settings.hash_megabytes) * (kMegabyte / 16) * count;
  }
  std::unique_ptr<NodeTable> new_table() const {
    return std::make_unique<NodeTable>(sixteenths(kTableShare), settings.threads > 1);
  }
  int tablebase_pieces() const { return std::min(settings.endgame_pieces, tablebase.max_pieces()); }
  Estimator estimator() const { return Estimator(network.get(), settings.kernel); }

  // Forgets what was proved if it may not hold in this game.
  Terms terms_of(const Game& game) {
    Terms terms(game, tablebase, tablebase_pieces());
    const std::vector<Position>& repeated = terms.repeated();
    const bool other_history = !repeated.empty() && !premises.repeated.empty() &&
                               !std::ranges::is_permutation(repeated, premises.repeated);
    if (terms.rule() != premises.rule) {
      table = new_table();
      premises = {terms.rule(), {}};
    } else if (other_history) {
      table->forget_repetitions();
    }
    if (!repeated.empty()) premises.repeated = repeated;
    return terms;
  }

  // Calls `read(assessor, standing)` if the claim is proved in a game that is not over.
  template <class Read>
  auto if_proved(const Game& game, Claim claim, Read read) {
    const Terms terms = terms_of(game);
    Assessor assessor(terms, *table, estimator());
    const Standing standing = assessor.assess_root(claim);
    return standing.number == 0 ? std::optional(read(assessor, standing)) : std::nullopt;
  }

  SearchResult search(const Game& game, const SearchLimits& limits, const SearchControl& control) {
    if (!guide) {
      guide.emplace(
          Settings{.hash_megabytes = std::max(settings.hash_megabytes / 16 * kGuideShare, 1),
                   .move_overhead_ms = 0,
                   .eval_file = settings.eval_file,
                   .endgame_path = settings.endgame_path,
                   .endgame_pieces = settings.endgame_pieces,
                   .kernel = settings.kernel},
          tablebase);
    }
    return guide->search(game, limits, control);
  }
};

Solver::Solver(const Engine& engine)
    : parts_(new Parts{.settings = engine.settings(),
                       .tablebase = exact_part_of(engine.tablebase()),
                       .network = network_for_solver(engine.settings().eval_file)}) {
  parts_->table = parts_->new_table();
}

Solver::Solver(Solver&& other) noexcept = default;
Solver& Solver::operator=(Solver&& other) noexcept = default;
Solver::~Solver() = default;

Finding Solver::solve(const Game& game, const SolverLimits& limits, const SearchControl& control,
                      const FindingCallback& on_progress) {
  if (const std::optional<Ending> ending = game.ending()) return finding_at_the_end(*ending);
  // Nothing that came from a changed tablebase file is reported: the proof starts again without it.
  struct TablesChanged : std::exception {};
  const FindingCallback report = [&](const Finding& so_far) {
    if (parts_->tablebase.drop_changed_files()) throw TablesChanged();
    if (on_progress) on_progress(so_far);
  };
  for (;; clear()) {
    const Terms terms = parts_->terms_of(game);
    parts_->estimates.start_new_search();
    Campaign campaign(
        {.game = game,
         .terms = terms,
         .table = *parts_->table,
         .estimates = parts_->estimates,
         .make_estimator = [&] { return parts_->estimator(); },
         .guide = [&](const SearchLimits& share) { return parts_->search(game, share, control); },
         .threads = parts_->settings.threads,
         .stack_bytes = parts_->sixteenths(kStackShare)},
        limits, control);
    try {
      Finding found = campaign.run(report);
      if (!parts_->tablebase.drop_changed_files()) return found;
    } catch (const TablesChanged&) {
      continue;
    }
  }
}

Finding Solver::known(const Game& game) {
  if (const std::optional<Ending> ending = game.ending()) return finding_at_the_end(*ending);
  const Terms terms = parts_->terms_of(game);
  Assessor assessor(terms, *parts_->table, parts_->estimator());
  Finding found = read_finding(assessor);
  found.halt = found.value() ? Halt::Solved : Halt::Nodes;
  return found;
}

std::optional<Strategy> Solver::strategy(const Game& game, Side prover, Wdl goal) {
  if (!effort(game, prover, goal)) return std::nullopt;
  if (game.ending()) return Strategy{prover, goal, {}};
  for (const Wdl proved : {goal, Wdl::Win}) {
    const Claim claim{prover, proved};
    auto found = parts_->if_proved(
        game, claim, [&](Assessor& assessor, Standing) { return read_strategy(assessor, claim); });
    if (!found) continue;
    found->goal = goal;
    return found;
  }
  return std::nullopt;
}

std::optional<Move> Solver::proving_move(const Game& game, Wdl goal) {
  if (game.ending()) return std::nullopt;
  for (const Wdl proved : {goal, Wdl::Win}) {
    const Claim claim{game.position().side_to_move(), proved};
    const auto found = parts_->if_proved(game, claim, [&](Assessor& assessor, Standing) {
      return read_first_move(assessor, claim);
    });
    if (found) return *found;  // NOLINT(bugprone-optional-value-conversion): it is nested.
  }
  return std::nullopt;
}

std::optional<std::uint64_t> Solver::effort(const Game& game, Side prover, Wdl goal) {
  if (const std::optional<Ending> ending = game.ending()) {
    const Wdl movers = finding_at_the_end(*ending).lower;
    const Wdl value = prover == game.position().side_to_move() ? movers : -movers;
    return value >= goal ? std::optional<std::uint64_t>(0) : std::nullopt;
  }
  for (const Wdl proved : {goal, Wdl::Win}) {
    const auto found = parts_->if_proved(game, {prover, proved}, [](Assessor&, Standing standing) {
      return std::uint64_t{1} << standing.work >> 1;
    });
    if (found) return found;
  }
  return std::nullopt;
}

int Solver::tablebase_pieces() const {
  return parts_->tablebase_pieces();
}

void Solver::clear() {
  parts_->table = parts_->new_table();
  parts_->premises = {};
  parts_->estimates.clear();
  if (parts_->guide) parts_->guide->new_game();
}

std::string Solver::save() const {
  std::string bytes;
  append_bytes(bytes, static_cast<std::uint8_t>(tablebase_pieces()));
  append_bytes(bytes, static_cast<std::uint8_t>(parts_->premises.rule));
  append_bytes(bytes, static_cast<std::uint8_t>(parts_->premises.repeated.size()));
  for (const Position& position : parts_->premises.repeated) {
    append_bytes(bytes, NodeKey::of({position, 0, false}, {Side::Black, Wdl::Draw}));
  }
  parts_->table->write(bytes);
  return kSolverState.seal(bytes);
}

void Solver::load(std::string_view bytes) {
  bytes = kSolverState.unseal(bytes);
  std::array<std::uint8_t, 3> header{};
  take_bytes(bytes, header);
  const auto [pieces, rule, repeated] = header;
  if (rule > 1) throw Error(ErrorKind::Damaged, "it has an unknown rule of capture");
  Parts::Premises premises{static_cast<CaptureRule>(rule), {}};
  if (premises.rule == CaptureRule::Free && pieces > tablebase_pieces()) {
    throw Error("it rests on endgame tables of " + std::to_string(pieces) +
                " pieces, and these have " + std::to_string(tablebase_pieces()));
  }
  for (int index = 0; index < repeated; ++index) {
    NodeKey key;
    take_bytes(bytes, key);
    if (!key.is_board()) throw Error(ErrorKind::Damaged, "it has a malformed position");
    premises.repeated.emplace_back(static_cast<Side>(key.tag & 1), unpack_squares(key.black),
                                   unpack_squares(key.white), unpack_squares(key.kings));
  }
  std::unique_ptr<NodeTable> table = parts_->new_table();
  table->read(bytes);
  parts_->table = std::move(table);
  parts_->premises = std::move(premises);
}

}  // namespace kelso::proof

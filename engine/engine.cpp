#include "engine/engine.hpp"

#include <algorithm>
#include <optional>
#include <random>

#include "engine/eval/evaluator.hpp"
#include "engine/options.hpp"
#include "engine/search/search_team.hpp"
#include "engine/search/skill.hpp"
#include "engine/support/error.hpp"

namespace kelso {
namespace {

Random random_for(const Settings& settings) {
  return Random(settings.seed != 0 ? settings.seed : std::random_device{}());
}

// Settings made in code get the same checks as those made from text.
const Settings& checked(const Settings& settings) {
  Settings copy;
  for (const Option& option : all_options()) option.assign(copy, option.value_in(settings));
  return settings;
}

MoveList candidate_moves(const Game& game, const SearchLimits& limits) {
  MoveList moves = game.legal_moves();
  for (const Move move : limits.only_moves) {
    if (!moves.contains(move)) throw Error("a move to search is not legal in the position");
  }
  if (!limits.only_moves.empty()) {
    moves.erase_if([&](Move move) { return !limits.only_moves.contains(move); });
  }
  return moves;
}

}  // namespace

struct Engine::Parts {
  Settings settings;
  TranspositionTable table;
  Random random;
  SearchTeam team;
  CaptureRule rule_in_table = CaptureRule::Free;

  SearchResult think(const Game& game, const SearchLimits& limits, const SearchControl& control,
                     int line_count, const ProgressCallback& on_progress) {
    SharedSearch shared{.game = game,
                        .limits = limits,
                        .control = control,
                        .tuning = settings.tuning,
                        .table = table,
                        .kernel = settings.kernel,
                        .budget = budget_for(limits, Milliseconds(settings.move_overhead_ms)),
                        .started = SharedSearch::Clock::now()};
    // Pondering gives some of the time back.
    if (settings.ponder && limits.clock) shared.budget.target *= 1.2;
    if (game.capture_rule() != rule_in_table) table.clear();
    rule_in_table = game.capture_rule();
    if (shared.budget.limit > std::chrono::milliseconds(500)) table.use_huge_pages();
    table.start_new_search();
    return team.search(shared, candidate_moves(game, limits), line_count, on_progress);
  }

  SearchResult think_weakly(const Game& game, SearchLimits limits, const SearchControl& control) {
    limit_to_skill(limits, settings.skill_level);
    SearchResult result = think(game, limits, control, kMaxMoves, {});
    std::vector<Line>& lines = result.lines;
    const auto chosen = lines.begin() + choose_with_skill(lines, settings.skill_level, random);
    std::rotate(lines.begin(), chosen, chosen + 1);
    lines.resize(std::min<std::size_t>(lines.size(), settings.multi_pv));
    return result;
  }
};

Engine::Engine(const Settings& settings)
    : parts_(new Parts{.settings = checked(settings),
                       .table = TranspositionTable(settings.hash_megabytes),
                       .random = random_for(settings)}) {
  configure(settings);
}

Engine::Engine(Engine&& other) noexcept = default;
Engine& Engine::operator=(Engine&& other) noexcept = default;
Engine::~Engine() = default;

const Settings& Engine::settings() const {
  return parts_->settings;
}

void Engine::configure(const Settings& settings) {
  const Settings& old = parts_->settings;
  // All that can fail comes before the first change.
  std::optional<TranspositionTable> table;
  if (checked(settings).hash_megabytes != old.hash_megabytes)
    table.emplace(settings.hash_megabytes);

  parts_->team.resize(settings.threads);
  if (table) {
    parts_->table = std::move(*table);
    parts_->table.clear();
  }
  if (settings.seed != old.seed) parts_->random = random_for(settings);
  parts_->settings = settings;
}

void Engine::set_option(std::string_view name, std::string_view value) {
  const Option& option = find_option(name);
  if (std::holds_alternative<Option::Button>(option.kind)) return new_game();
  Settings changed = settings();
  option.assign(changed, value);
  configure(changed);
}

void Engine::new_game() {
  parts_->table.clear();
  parts_->team.forget();
  parts_->random = random_for(settings());
}

SearchResult Engine::search(const Game& game, const SearchLimits& limits,
                            const SearchControl& control, const ProgressCallback& on_progress) {
  if (!has_legal_move(game.position())) return {};
  if (settings().skill_level == kFullSkill || limits.analysis) {
    return parts_->think(game, limits, control, settings().multi_pv, on_progress);
  }
  SearchResult result = parts_->think_weakly(game, limits, control);
  if (on_progress) on_progress(result);
  return result;
}

Score Engine::evaluate(const Position& position) const {
  return Evaluator().evaluate(PortableKernel{}, position);
}

}  // namespace kelso

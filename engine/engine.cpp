#include "engine/engine.hpp"

#include <algorithm>
#include <optional>
#include <random>
#include <utility>

#include "engine/book/book.hpp"
#include "engine/book/probe.hpp"
#include "engine/eval/evaluator.hpp"
#include "engine/options.hpp"
#include "engine/platform/files.hpp"
#include "engine/search/lazy_smp.hpp"
#include "engine/search/skill.hpp"
#include "engine/search/tablebase_root.hpp"
#include "engine/search/value_root.hpp"
#include "engine/support/error.hpp"

namespace kelso {
namespace {

struct TablebaseChanged : std::exception {};

Random random_for(const Settings& settings) {
  return Random(settings.seed != 0 ? settings.seed : std::random_device{}());
}

// Settings made in code get the same checks as those made from text.
Settings checked(const Settings& settings) {
  Settings copy;
  for (const Option& option : all_options()) option.assign(copy, option.value_in(settings));
  require_runnable(settings.kernel);
  return settings;
}

MoveList candidate_moves(const Game& game, const SearchLimits& limits) {
  MoveList moves = game.legal_moves();
  for (const Move move : limits.only_moves) {
    if (!moves.contains(move))
      throw Error(ErrorKind::IllegalMove, "a move to search is not legal in the position");
  }
  if (!limits.only_moves.empty()) {
    moves.erase_if([&](Move move) { return !limits.only_moves.contains(move); });
  }
  return moves;
}

std::shared_ptr<const Network> open_network(const Settings& settings) {
  if (settings.eval_file == kHandwrittenEvaluation) return nullptr;
  return settings.eval_file.empty() ? Network::embedded() : Network::load(settings.eval_file);
}

Tablebase open_tablebase(const Settings& settings) {
  return Tablebase(path_from_text(settings.endgame_path), settings.endgame_pieces,
                   settings.endgame_cache_megabytes);
}

}  // namespace

struct Engine::Parts {
  Settings settings;
  std::unique_ptr<TranspositionTable> tt;
  Random random;
  std::shared_ptr<const Network> network;
  Tablebase tablebase;
  std::size_t warnings_taken = 0;
  LazySmp threads;
  CaptureRule rule_in_tt = CaptureRule::Free;
  int converting_in_tt = 0;
  std::optional<Book> book;
  std::optional<SearchTuning> tuned;

  const SearchTuning& tuning() const { return tuned ? *tuned : kBuiltInTuning; }

  std::optional<SearchResult> recall(const Game& game, const SearchLimits& limits) {
    if (!settings.own_book || settings.skill_level < kFullSkill) return std::nullopt;
    if (limits.analysis || limits.is_unlimited() || !limits.only_moves.empty()) return std::nullopt;
    return book::probe(*book, game, limits, settings.multi_pv, random);
  }

  int tablebase_pieces(const Game& game, const SearchLimits& limits) const {
    const bool weakened = settings.skill_level < kFullSkill && !limits.analysis &&
                          !knows_how_to_finish(game.position(), settings.skill_level);
    if (weakened || game.capture_rule() != CaptureRule::Free) return 0;
    return std::min(settings.endgame_pieces, tablebase.max_pieces());
  }

  // Nothing that came from a changed tablebase file is reported: the search starts again without
  // it.
  SearchResult think(const Game& game, const SearchLimits& limits, const SearchControl& control,
                     int line_count, const ProgressCallback& on_progress) {
    const TimeManager time(limits, control, tuning(), Milliseconds(settings.move_overhead_ms),
                           settings.ponder);
    const ProgressCallback report = [&](const SearchResult& so_far) {
      if (tablebase.drop_changed_files()) throw TablebaseChanged();
      on_progress(so_far);
    };
    for (;; tt->clear()) {
      try {
        SearchResult result =
            think_once(time, game, limits, control, line_count, on_progress ? report : nullptr);
        if (!tablebase.drop_changed_files()) return result;
      } catch (const TablebaseChanged&) {
        continue;
      }
    }
  }

  SearchResult think_once(const TimeManager& time, const Game& game, SearchLimits limits,
                          const SearchControl& control, int line_count,
                          const ProgressCallback& on_progress) {
    SharedSearch shared{.game = game,
                        .limits = limits,
                        .control = control,
                        .time = time,
                        .tuning = tuning(),
                        .tt = *tt,
                        .network = network.get(),
                        .tablebase = tablebase,
                        .tablebase_pieces = tablebase_pieces(game, limits),
                        .kernel = settings.kernel};
    if (game.capture_rule() != rule_in_tt || limits.mate) tt->clear();
    rule_in_tt = game.capture_rule();
    if (time.budget().limit > std::chrono::milliseconds(500)) tt->use_huge_pages();
    tt->start_new_search();

    const MoveList moves = candidate_moves(game, limits);
    const bool is_covered = game.position().piece_count() <= shared.tablebase_pieces;
    // Small tables are in memory, but a slow disk must leave the search its time.
    const auto is_late = [&] {
      return game.position().piece_count() > DiskBudget::kPiecesInMemory && limits.is_timed() &&
             time.elapsed(0) >
                 std::max<TimeBudget::Duration>(time.budget().limit / 2, Milliseconds(5));
    };
    auto ranked = is_covered ? tablebase.rank_moves(game, is_late) : std::nullopt;
    // A win from the tablebase does not say when the game ends, and would hide one that does.
    if (limits.mate) shared.tablebase_pieces = 0;
    if (!is_covered) converting_in_tt = 0;
    if (!ranked) {
      const auto root = is_covered ? ValueRoot::of(tablebase, game, moves, is_late) : std::nullopt;
      if (!root) return threads.search(shared, moves, line_count, on_progress);
      shared.pieces_to_convert = game.position().piece_count();
      // What was a win from the tables a move ago is now no progress.
      if (std::exchange(converting_in_tt, shared.pieces_to_convert) != shared.pieces_to_convert)
        tt->clear();
      return search_and_correct(shared, *root, root->candidates(line_count), line_count,
                                on_progress);
    }

    // The tablebase has the answer, so a player on the clock spends little on the details.
    const bool hurried = limits.is_timed() && !limits.analysis;
    if (hurried) limits.depth = std::min(limits.depth.value_or(kMaxDepth), 12_ply);
    shared.tablebase_pieces = 0;
    std::erase_if(*ranked, [&](const RankedMove& entry) { return !moves.contains(entry.move); });
    const bool pressed = hurried && time.budget().limit < std::chrono::seconds(1);
    const auto distances = pressed ? EndDistances::Skip : EndDistances::Find;
    TablebaseRoot root(tablebase, game, move_values(tablebase, game, *ranked, distances),
                       line_count, hurried ? 2 : kMaxPly);
    return search_and_correct(shared, root, root.candidates(), line_count, on_progress);
  }

  template <class Root>
  SearchResult search_and_correct(SharedSearch& shared, Root& root, const MoveList& moves,
                                  int line_count, const ProgressCallback& on_progress) {
    SearchResult result = threads.search(shared, moves, line_count, [&](SearchResult so_far) {
      if (!on_progress) return;
      root.correct(so_far);
      on_progress(so_far);
    });
    root.correct(result);
    return result;
  }

  SearchResult think_weakly(const Game& game, SearchLimits limits, const SearchControl& control) {
    if (knows_how_to_finish(game.position(), settings.skill_level)) {
      limit_to_finishing(limits, game.position().piece_count() <= tablebase_pieces(game, limits));
      return think(game, limits, control, settings.multi_pv, {});
    }
    limit_to_skill(limits, settings.skill_level);
    SearchResult result = think(game, limits, control, kMaxMoves, {});
    std::vector<Line>& lines = result.lines;
    const auto chosen = lines.begin() + choose_with_skill(lines, settings.skill_level, random);
    std::rotate(lines.begin(), chosen, chosen + 1);
    lines.resize(std::min<std::size_t>(lines.size(), settings.multi_pv));
    return result;
  }
};

Engine::Engine(const Settings& settings) : Engine(settings, open_tablebase(checked(settings))) {}

Engine::Engine(const Settings& settings, const Tablebase& tablebase)
    : parts_(new Parts{.settings = checked(settings),
                       .tt = std::make_unique<TranspositionTable>(settings.hash_megabytes),
                       .random = random_for(settings),
                       .network = open_network(settings),
                       .tablebase = tablebase}) {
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
  std::unique_ptr<TranspositionTable> tt;
  if (checked(settings).hash_megabytes != old.hash_megabytes)
    tt = std::make_unique<TranspositionTable>(settings.hash_megabytes);

  const auto network =
      settings.eval_file != old.eval_file ? open_network(settings) : parts_->network;
  std::optional<Tablebase> tablebase;
  if (settings.endgame_path != old.endgame_path || settings.endgame_pieces != old.endgame_pieces ||
      settings.endgame_cache_megabytes != old.endgame_cache_megabytes) {
    tablebase = open_tablebase(settings);
  }

  std::optional<Book> book;
  const bool needs_book = settings.own_book || !settings.book_file.empty();
  if (settings.book_file != old.book_file || (needs_book && !parts_->book)) {
    book = Book(path_from_text(settings.book_file));
  }

  parts_->threads.resize(settings.threads);
  if (book) parts_->book = std::move(book);
  if (tt) {
    parts_->tt = std::move(tt);
    parts_->tt->clear();
  }
  if (tablebase) {
    parts_->tablebase = std::move(*tablebase);
    parts_->warnings_taken = 0;
  }
  // The stored scores came from knowledge that the engine no longer has.
  if (network != parts_->network || settings.endgame_pieces < old.endgame_pieces) {
    parts_->tt->clear();
    parts_->threads.forget();
  }
  parts_->network = network;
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
  parts_->tt->clear();
  parts_->threads.forget();
  parts_->random = random_for(settings());
}

SearchResult Engine::search(const Game& game, const SearchLimits& limits,
                            const SearchControl& control, const ProgressCallback& on_progress) {
  if (!has_legal_move(game.position())) return {};
  if (limits.mate && !limits.analysis) {
    SearchLimits as_analysis = limits;
    as_analysis.analysis = true;
    return search(game, as_analysis, control, on_progress);
  }
  if (const std::optional<SearchResult> known = parts_->recall(game, limits)) {
    if (on_progress) on_progress(*known);
    return *known;
  }
  if (settings().skill_level == kFullSkill || limits.analysis) {
    return parts_->think(game, limits, control, settings().multi_pv, on_progress);
  }
  SearchResult result = parts_->think_weakly(game, limits, control);
  if (on_progress) on_progress(result);
  return result;
}

std::vector<std::string> Engine::take_warnings() {
  const std::vector<std::string> all = parts_->tablebase.warnings();
  return {all.begin() + std::exchange(parts_->warnings_taken, all.size()), all.end()};
}

void Engine::use_book(const Book& book) {
  parts_->book = book;
}

std::vector<Line> Engine::book_lines(const Game& game) const {
  if (!settings().own_book) return {};
  std::vector<Line> lines;
  for (BookMove& move : parts_->book->moves(game.position())) {
    lines.push_back({.score = move.value, .moves = std::move(move.line)});
  }
  return lines;
}

const Tablebase& Engine::tablebase() const {
  return parts_->tablebase;
}

void Engine::tune(const SearchTuning& tuning) {
  parts_->tuned = tuning;
}

Score Engine::evaluate(const Position& position) const {
  return Evaluator(parts_->network.get(), parts_->settings.kernel).evaluate(position);
}

}  // namespace kelso

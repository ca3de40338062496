#include "protocol/cli/analyze/analysis_run.hpp"

#include <chrono>
#include <exception>
#include <string_view>
#include <utility>

#include <fmt/format.h>

#include "engine/analysis/solution_words.hpp"
#include "engine/analysis/tally.hpp"
#include "engine/games/game_files.hpp"
#include "engine/games/opening_names.hpp"
#include "engine/notation/fen.hpp"
#include "engine/platform/resources.hpp"
#include "engine/support/text.hpp"
#include "protocol/cli/analyze/checkpoint.hpp"
#include "protocol/cli/common/progress_line.hpp"
#include "protocol/cli/common/signals.hpp"

namespace kelso::cli {
namespace {

SearchLimits limits_for(const AnalyzeRequest& request) {
  SearchLimits limits;
  if (request.move_time_ms > 0) limits.move_time = Milliseconds(request.move_time_ms);
  if (request.depth > 0) limits.depth = Depth(request.depth);
  if (request.nodes > 0) limits.nodes = request.nodes;
  if (limits.is_unlimited()) {
    limits.move_time = Milliseconds(request.is_of_one_position() ? 1000 : 200);
    if (request.solve) limits.move_time = std::chrono::seconds(10);
  }
  return limits;
}

// Games go one to a thread. The threads share a single position only when the limit is time, since
// they would make a search to a depth or node count unrepeatable.
Settings engine_settings_for(const AnalyzeRequest& request, const SearchLimits& limits) {
  Settings settings = request.engine;
  if (settings.hash_megabytes == 0) settings.hash_megabytes = request.solve ? 256 : 32;
  settings.multi_pv = request.is_of_one_position() && !request.solve ? 3 : 1;
  if (request.lines > 0) settings.multi_pv = request.lines;
  if (request.is_of_one_position() && limits.move_time) settings.threads = core_count();
  if (request.is_of_one_position() && request.threads > 0) settings.threads = request.threads;
  return settings;
}

analysis::Task task_for(const AnalyzeRequest& request) {
  if (request.solve)
    return request.is_of_one_position() ? analysis::Task::SolveLast : analysis::Task::Solve;
  return request.is_of_one_position() ? analysis::Task::SearchPosition : analysis::Task::JudgeMoves;
}

std::optional<analysis::Job> job_for_position(const AnalyzeRequest& request) {
  if (!request.is_of_one_position()) return std::nullopt;
  Game game(request.fen ? parse_fen(*request.fen) : Position::start(),
            request.engine.capture_rule());
  if (request.moves && !trim(*request.moves).empty()) {
    try {
      const std::string setup = request.fen ? "[FEN \"" + to_fen(game.start()) + "\"] " : "";
      game = read_opening(setup + *request.moves, game.capture_rule());
    } catch (const Error& error) {
      throw error.at("--moves");
    }
  }
  const pdn::Record record{
      .start = game.start(), .rule = game.capture_rule(), .main = pdn::line_of(game.moves())};
  return analysis::Job{.entry = {.record = record}, .share = 1};
}

class AnalysisRun {
 public:
  explicit AnalysisRun(const AnalyzeRequest& request)
      : request_(&request),
        position_(job_for_position(request)),
        files_(request.files, {.captures = request.engine.capture_rule()},
               [this](const Error& error) {
                 warn(error.what());
                 status_ = ExitStatus::Failed;
               }),
        outputs_(request.outputs, request.files, request.engine.capture_rule()) {
    // Files get their names only when they are whole, so a signal must not end the program at once.
    // A proof that is stopped still has something to say.
    if (request.outputs.has_files() || request.solve) stop_.emplace();
    if (!request.checkpoint_file.empty()) checkpoint_.emplace(request.checkpoint_file);
  }

  ExitStatus run() {
    std::exception_ptr failure;
    try {
      review_all();
    } catch (const std::exception&) {
      failure = std::current_exception();
    }
    progress_.erase();
    if (reviewed_ > 0 && request_->solve && !request_->is_of_one_position())
      outputs_.add_closing_words(tally_.text());
    if (reviewed_ > 0) keep_results();
    if (failure) std::rethrow_exception(failure);
    const std::string games = counted(reviewed_, "game");
    if (const std::optional<Error>& error = outputs_.failure())
      throw cut_short_ ? error->at("stopped after " + games) : *error;
    if (cut_short_) throw Error("stopped; the output has " + games + " analysed");
    if (reviewed_ == 0) throw Error("there is no game to analyse");
    return status_;
  }

 private:
  void review_all() {
    const bool alone = request_->is_of_one_position();
    const int threads = request_->threads > 0 ? request_->threads : core_count();
    const SearchLimits limits = limits_for(*request_);
    analysis::BatchClient client{
        .next_job = [this] { return next_job(); },
        .deliver = [this](const auto& job, const auto& review) { deliver(job, review); },
        .on_progress = [this](double share) { show_progress(share); },
        .on_warning = [this](const std::string& warning) { warn(warning); }};
    // Half a game is of little use, but a position has its best lines so far.
    if (alone || request_->solve) client.wants_stop = [this] { return is_signalled(); };
    analysis::review_batch(alone ? 1 : threads, engine_settings_for(*request_, limits),
                           {limits, task_for(*request_), solution_options()}, client);
  }

  proof::SolutionOptions solution_options() {
    proof::SolutionOptions options{.wants_proof = !request_->outputs.proof_file.empty()};
    if (position_) {
      const Side mover = position_->entry.record.last_position().side_to_move();
      options.on_progress = [this, mover](const proof::Finding& so_far) {
        const std::string bound = analysis::bound_in_words(so_far, mover);
        activity_ =
            fmt::format("{}{}{} positions proved, hash {}%", bound, bound.empty() ? "" : "; ",
                        so_far.proved_positions, so_far.hash_permille / 10);
      };
    }
    if (checkpoint_) {
      options.restore = [this](proof::Solver& solver) { checkpoint_->restore(solver); };
      options.keep = [this](const proof::Solver& solver) { keep_checkpoint(solver); };
    }
    return options;
  }

  // A full disk must not cost the proof itself.
  void keep_checkpoint(const proof::Solver& solver) {
    try {
      checkpoint_->keep(solver);
    } catch (const Error& error) {
      warn(error.what());
      status_ = ExitStatus::Failed;
    }
  }

  void say_how_to_go_on(const proof::Finding& found) {
    if (found.value() || !request_->is_of_one_position()) return;
    const std::string_view more =
        found.halt == proof::Halt::Memory ? "a larger --hash" : "any limit";
    warn(checkpoint_
             ? fmt::format("to go on, give the same --checkpoint and {}", more)
             : "--movetime and --hash set the limits, and --checkpoint FILE keeps the work");
  }

  bool is_signalled() const { return stop_ && stop_->is_asked_for(); }

  std::optional<analysis::Job> next_job() {
    if (position_) return std::exchange(position_, std::nullopt);
    if (!is_signalled() && !outputs_.failure()) return read_job();
    cut_short_ = !at_end_ && !request_->is_of_one_position();
    return std::nullopt;
  }

  std::optional<analysis::Job> read_job() {
    const double before = files_.share_read();
    std::optional<pdn::Entry> entry = files_.next();
    at_end_ = !entry;
    if (!entry) return std::nullopt;
    return analysis::Job{files_.file(), std::move(*entry), files_.share_read() - before};
  }

  void deliver(const analysis::Job& job, const std::optional<analysis::Review>& review) {
    progress_.erase();
    print_note(problems_of(job.entry, job.file));
    outputs_.add(job, review);
    if (review) ++reviewed_;
    if (review && review->solution) {
      tally_.add(job, *review->solution);
      say_how_to_go_on(review->solution->finding);
    }
    if (review && review->stopped) warn("stopped; the output has the best lines so far");
    if (!review || review->stopped) status_ = ExitStatus::Failed;
  }

  void show_progress(double share) {
    if (request_->is_of_one_position()) return progress_.update(share, activity_);
    if (is_signalled() && !request_->solve && !std::exchange(said_stopping_, true))
      warn("finishing the games under way; Ctrl-C again gives up the files");
    progress_.update(share, counted(reviewed_, "game") + " analysed");
  }

  void keep_results() {
    while (outputs_.lacks_records()) {
      const std::optional<analysis::Job> job = read_job();
      if (!job) break;
      print_note(problems_of(job->entry, job->file));
      outputs_.copy(*job);
    }
    outputs_.commit();
  }

  void warn(std::string_view message) {
    progress_.erase();
    print_note(fmt::format("kelso analyze: {}\n", message));
  }

  const AnalyzeRequest* request_;
  std::optional<analysis::Job> position_;
  GameFiles files_;
  analysis::Outputs outputs_;
  std::optional<GracefulStop> stop_;
  std::optional<Checkpoint> checkpoint_;
  analysis::Tally tally_;
  ProgressLine progress_;
  std::string activity_ = "searching";
  ExitStatus status_ = ExitStatus::Done;
  std::int64_t reviewed_ = 0;
  bool at_end_ = false;
  bool cut_short_ = false;
  bool said_stopping_ = false;
};

}  // namespace

ExitStatus carry_out(const AnalyzeRequest& request) {
  return AnalysisRun(request).run();
}

}  // namespace kelso::cli

#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "engine/games/game_files.hpp"
#include "engine/games/opening_names.hpp"
#include "engine/notation/fen.hpp"
#include "engine/notation/pdn/writer.hpp"
#include "protocol/cli/commands.hpp"
#include "protocol/cli/common/destination.hpp"
#include "protocol/cli/common/progress_line.hpp"
#include "protocol/cli/games/game_listing.hpp"
#include "protocol/json/opening_json.hpp"
#include "protocol/json/tally_json.hpp"

namespace kelso::cli {
namespace {

struct GamesRequest {
  std::vector<std::string> files;
  GameQuery query;
  std::string fen;
  std::string moves;
  std::string ballot;
  std::optional<std::string> result;
  OpeningLabel label;
  std::int64_t most_listed = -1;
  std::string output;
  bool duplicates = false;
  bool unique = false;
  bool json = false;
  bool force = false;
  bool max_capture = false;

  CaptureRule rule() const { return max_capture ? CaptureRule::MostPieces : CaptureRule::Free; }

  Duplicates duplicates_rule() const {
    if (duplicates) return Duplicates::Only;
    return unique ? Duplicates::Skip : Duplicates::Keep;
  }
};

void declare_game_query(CommandLine& line, GamesRequest& request) {
  GameQuery& query = request.query;
  const auto name = [&](std::string_view flag, std::string_view help, NamePattern& pattern) {
    line.option(flag, help, [&pattern](const std::string& words) { pattern = NamePattern(words); });
  };
  line.text("--fen FEN", "games that reach this position, by any order of moves", request.fen);
  line.text("--moves MOVES", "the position after these, or an opening's name or number",
            request.moves);
  line.text("--ballot OPENING", "games of this opening, such as 126, '11man 7' or Glasgow",
            request.ballot);
  line.option("--material BvW", "games that reach these pieces, such as 4v3 or 2kv1k1m",
              [&](const std::string& text) { query.material = parse_material_pattern(text); });
  line.flag("--reversed", "also the position and material with the colours reversed",
            query.with_reversed);
  name("--player NAME", "words of a player's name, in any letter case", query.player);
  name("--opponent NAME", "the same for the other player", query.opponent);
  name("--black NAME", "the same for Black", query.black);
  name("--white NAME", "the same for White", query.white);
  name("--event NAME", "the same for the event", query.event);
  line.option("--date DATES", "such as 1992, 1992.08.17, 1950..1959 or 1980..",
              [&](const std::string& text) { query.date = parse_date_span(text); });
  line.option("--result R", "1-0, 0-1, draw or *; or win or loss, with --player",
              [&](const std::string& text) { request.result = text; });
  line.flag("--duplicates", "only games with the same moves as an earlier one", request.duplicates);
  line.flag("--unique", "leave those out", request.unique);
}

// The parts that depend on other flags.
void complete_game_query(GamesRequest& request) {
  const auto position_after = [&](std::string_view flag, const std::string& text) {
    try {
      const Game game = read_opening(text, request.rule());
      request.label = label_of(game.positions());
      return game.position();
    } catch (const Error& error) {
      throw error.at(flag);
    }
  };
  GameQuery& query = request.query;
  if (!request.ballot.empty()) query.ballot = position_after("--ballot", request.ballot);
  const std::string start = request.fen.empty() ? "" : to_fen(parse_fen(request.fen)) + ' ';
  if (!start.empty() || !trim(request.moves).empty()) {
    query.position = position_after("--moves", start + request.moves);
  }
  try {
    if (request.result) query.set_result(*request.result);
  } catch (const Error& error) {
    throw UsageError(error.at("--result").what());
  }
}

class GamesRun {
 public:
  explicit GamesRun(const GamesRequest& request)
      : request_(&request), search_(request.query, request.duplicates_rule()) {
    if (!request.output.empty()) {
      output_.emplace(request.output, Replacing{request.force, request.files});
    }
  }

  ExitStatus run() {
    GameFiles files(request_->files, {.captures = request_->rule()}, [this](const Error& error) {
      has_unreadable_file_ = true;
      complain(fmt::format("kelso games: {}\n", error.what()));
    });
    const bool shows_progress = !is_terminal(stdout) || request_->output != "-";
    while (const std::optional<pdn::Entry> entry = files.next()) {
      ++(entry->error ? bad_ : good_);
      if (entry->error || !entry->warnings.empty()) complain(problems_of(*entry, files.file()));
      if (const std::optional<FoundGame> found = search_.consider(*entry, files.file())) {
        if (output_) output_->write(to_text(entry->record));
        if (matches() <= request_->most_listed) list(*entry, *found, files.file());
      }
      if (shows_progress) progress_.update(files.share_read(), "searching");
    }
    progress_.erase();
    if (request_->output != "-") results_.write(request_->json ? as_json() : as_text());
    if (output_ && request_->output != "-") finish_output();
    return bad_ == 0 && !has_unreadable_file_ ? ExitStatus::Done : ExitStatus::Failed;
  }

 private:
  std::int64_t matches() const { return search_.tally().total().games; }

  void complain(const std::string& lines) {
    progress_.erase();
    print_note(lines);
  }

  void list(const pdn::Entry& entry, const FoundGame& found, const std::string& file) {
    if (request_->json) return listed_.push_back(found_game_as_json(entry, found, file));
    progress_.erase();
    if (request_->files.size() > 1 && file != listed_file_) {
      listed_file_ = file;
      results_.write(printable(file) + ":\n");
    }
    results_.write(found_game_line(entry, found, file));
  }

  std::string as_json() {
    JsonValue object = tally_as_json(search_.tally(), {"black_wins", "white_wins"});
    add_opening_label(object, request_->label);
    object["searched"] = good_;
    object["bad"] = bad_;
    if (request_->most_listed > 0) object["list"] = std::move(listed_);
    return on_one_line(object);
  }

  std::string as_text() const {
    std::string text = matches() > 0 && request_->most_listed > 0 ? "\n" : "";
    if (const std::string opening = to_text(request_->label); !opening.empty()) {
      text += "Opening: " + opening + '\n';
    }
    if (matches() > 0) text += tally_table(search_.tally());
    text += fmt::format("Found {} of {}", matches(), counted(good_, "game"));
    return text + (bad_ == 0 ? "" : ", and skipped " + counted(bad_, "bad record")) + ".\n";
  }

  // A selection takes the place of its own input only by force, and an empty one never.
  void finish_output() {
    const std::string& name = request_->output;
    const bool is_all = matches() == good_ + bad_;
    if (has_unreadable_file_ || (matches() == 0 && is_among_inputs(name, request_->files))) {
      throw Error(fmt::format("'{}' was not written, since games would be lost", name));
    }
    if (output_->must_keep_every_record() && !is_all) require_replaceable(name, {});
    output_->commit();
  }

  const GamesRequest* request_;
  GameSearch search_;
  std::optional<Destination> output_;
  Destination results_{"-"};
  ProgressLine progress_;
  JsonValue listed_ = JsonValue::array();
  std::string listed_file_;
  std::int64_t good_ = 0;
  std::int64_t bad_ = 0;
  bool has_unreadable_file_ = false;
};

ExitStatus run_games(Arguments arguments) {
  constexpr auto kAll = std::numeric_limits<std::int64_t>::max();
  GamesRequest request;
  CommandLine line({.usage = "kelso games FILE... [OPTION...]",
                    .description = "Finds games, and counts the moves played from a position with "
                                   "their results.\nA bad record is named and skipped, and the "
                                   "exit status is then 1.",
                    .example = "kelso games masters.pdn --moves '11-15 23-19' --black tinsley"});
  line.option("FILE...", "PDN files, lists of FENs or of moves, or - for standard input",
              [&](const std::string& name) { request.files.push_back(name); });
  declare_game_query(line, request);
  line.integer("--list N", "list the first N (default: all, or none with --json or --output)",
               request.most_listed, 0, kAll);
  line.flag("--json", "print one JSON object", request.json);
  line.text("--output FILE", "write the games to FILE as PDN, or - for standard output",
            request.output);
  add_force_flag(line, request.force);
  line.flag("--max-capture", "allow only the jumps that take the most pieces", request.max_capture);
  if (!line.parse(arguments)) return ExitStatus::Done;
  if (request.output == "-" && (request.json || request.most_listed > 0)) {
    throw UsageError("--output - cannot share standard output with --json or --list");
  }
  if (request.duplicates && request.unique) throw UsageError("give --duplicates or --unique");
  if (request.most_listed < 0)
    request.most_listed = request.json || !request.output.empty() ? 0 : kAll;
  complete_game_query(request);
  return GamesRun(request).run();
}

}  // namespace

Command games_command() {
  return {"games", "search games, and count the moves played from a position", run_games};
}

}  // namespace kelso::cli

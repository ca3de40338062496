#include "engine/analysis/wording.hpp"

#include <algorithm>
#include <cstdlib>

#include <fmt/format.h>

#include "engine/analysis/circumstances.hpp"
#include "engine/analysis/judgement.hpp"
#include "engine/analysis/solution_words.hpp"
#include "engine/notation/move_text.hpp"
#include "engine/play/terms.hpp"

namespace kelso::analysis {
namespace {

std::string in_men(Score score) {
  return fmt::format("{:.2f}", score.value() / 100.0);
}

// How a mistake harms its side, if the search has seen that much for certain.
std::string harm_of(const PositionReview& here) {
  const PlayedMove& played = *here.played;
  if (played.proved) return "it costs " + cost_of(here);
  if (is_decisive(played.line.score)) return "it loses by force";
  if (is_decisive(here.search.score())) return "it passes up a certain win";
  return "it costs about " + in_men(played.cost);
}

}  // namespace

std::string title_of(const pdn::Record& record) {
  const auto name = [&](Side side) {
    return record.player(side).empty() ? "?" : record.player(side);
  };
  if (name(Side::Black) == "?" && name(Side::White) == "?") return std::string(record.tag("Event"));
  return fmt::format("{} - {}", name(Side::Black), name(Side::White));
}

std::span<const Move> opening_of(const Line& line) {
  constexpr std::size_t kPliesShown = 10;
  return std::span(line.moves).first(std::min(line.moves.size(), kPliesShown));
}

std::string cost_of(const PositionReview& here) {
  const PlayedMove& played = *here.played;
  const Score best = here.search.score();
  if (played.proved && played.verdict != Verdict::Good)
    return is_decisive(best) ? "the win" : "the draw";
  // Between a large lead and a certain win, the difference in men means nothing.
  return is_decisive(best) || is_decisive(played.line.score) ? "-" : in_men(played.cost);
}

std::string_view to_text(Verdict verdict) {
  if (verdict == Verdict::Good) return "good";
  return verdict == Verdict::Dubious ? "dubious" : "blunder";
}

std::string_view marks_for(const PlayedMove& played) {
  if (played.verdict == Verdict::Good) return played.shot ? "!" : "";
  return played.verdict == Verdict::Dubious ? "?" : "??";
}

std::string to_text(const Shot& shot) {
  return fmt::format("A shot, giving {} and taking {}: {}.", shot.given, shot.taken,
                     kelso::to_text(shot.moves));
}

Commentary::Commentary(const Review& review, const pdn::Record& record)
    : review_(&review), record_(&record), colours_(play::colours_of(record)) {}

std::string Commentary::standing_after(const Line& line, const PositionReview& here) const {
  const Side mover = here.position.side_to_move();
  const std::string_view leader = name_of(line.score > kDraw ? mover : opposite(mover));
  if (const auto moves = moves_to_end(line.score)) {
    return *moves == 0 ? fmt::format("{} has won", leader)
                       : fmt::format("{} wins in {}", leader, std::abs(*moves));
  }
  if (is_decisive(line.score)) return fmt::format("certain win for {}", leader);
  if (line.certain) return "certain draw";
  if (abs(line.score) == kMaxEstimate) return fmt::format("probable win for {}", leader);
  return line.score == kDraw ? "level" : fmt::format("{} +{}", leader, in_men(abs(line.score)));
}

std::string Commentary::remarks_on(const PositionReview& here) const {
  const PlayedMove& played = *here.played;
  if (played.same_result) {
    return fmt::format("It scores worse than {}, but came to no worse a result when played out.",
                       kelso::to_text(*here.search.best_move()));
  }
  if (played.verdict == Verdict::Good) return played.shot ? to_text(*played.shot) : "";

  std::string text = verdict_on(here);
  if (here.shot) {
    text += fmt::format(" It misses a shot that gives {} and takes {}.", here.shot->given,
                        here.shot->taken);
  }
  if (played.shot_allowed) {
    text += fmt::format(" It allows the shot {}.", kelso::to_text(played.shot_allowed->moves));
  }
  return text;
}

std::string Commentary::verdict_on(const PositionReview& here) const {
  const PlayedMove& played = *here.played;
  const std::string verdict =
      fmt::format("{} {}", played.proved ? "A" : "Probably a",
                  played.verdict == Verdict::Dubious ? "dubious move" : "blunder");
  if (review_->losing_ply == here.ply) return verdict + ", and the one that lost the game.";
  return fmt::format("{}: {}.", verdict, harm_of(here));
}

std::string Commentary::better_line_for(const PositionReview& here) const {
  if (here.played->verdict == Verdict::Good) return "";
  const Line best = here.best();
  return fmt::format("Better was {} ({}).", kelso::to_text(opening_of(best)),
                     standing_after(best, here));
}

std::string Commentary::conclusion() const {
  if (!review_->is_of_game()) return review_->solution ? solving_outcome() : "";
  const std::optional<Side> loser = loser_of(*record_);
  if (!loser || review_->stopped) return "";
  if (!review_->losing_ply) return why_no_losing_move(*loser);

  const PositionReview& fatal = review_->positions[*review_->losing_ply];
  const std::string blame = fmt::format("{} lost the game with {} {}", name_of(*loser),
                                        pdn::move_number(record_->start, fatal.ply),
                                        kelso::to_text(fatal.played->move()));
  const std::string better = kelso::to_text(*fatal.search.best_move());
  if (!fatal.played->proved)
    return fmt::format("By Kelso's estimate, {}; {} was better.", blame, better);
  if (!fatal.best().certain) return fmt::format("{}; {} was at least a draw.", blame, better);
  return fmt::format("{}; {} was a certain {}.", blame, better,
                     fatal.search.score() > kDraw ? "win" : "draw");
}

std::string Commentary::solving_outcome() const {
  const PositionReview& here = review_->positions.front();
  std::string outcome = SolutionWords(*review_->solution, *record_).outcome();
  if (review_->solution->is_solved()) return outcome;
  return fmt::format("{} The estimate is {}.", outcome, standing_after(here.best(), here));
}

std::string Commentary::why_no_losing_move(Side loser) const {
  const auto losers_score = [&](const Line& line, const PositionReview& here) {
    return here.position.side_to_move() == loser ? line.score : -line.score;
  };
  const PositionReview& first = review_->positions.front();
  const PositionReview& last = review_->positions.back();
  if (losers_score(last.played->line, last) > kBadEnoughToResign) {
    return fmt::format("{} lost, but Kelso sees no loss in the last position ({}).", name_of(loser),
                       standing_after(last.played->line, last));
  }
  if (losers_score(first.best(), first) > kLostEnough)
    return "At this depth, no one move lost the game.";
  return fmt::format("{}{} was lost from the first position.",
                     first.best().certain ? "" : "By Kelso's estimate, ", name_of(loser));
}

std::string conclusion_of(const Review& review, const pdn::Record& record) {
  return Commentary(review, record).conclusion();
}

}  // namespace kelso::analysis

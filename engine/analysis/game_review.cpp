#include "engine/analysis/game_review.hpp"

#include <algorithm>
#include <cstddef>
#include <map>
#include <tuple>
#include <utility>

#include "engine/analysis/circumstances.hpp"
#include "engine/analysis/losing_move.hpp"
#include "engine/analysis/move_judge.hpp"
#include "engine/analysis/shot.hpp"

namespace kelso::analysis {
namespace {

// With more pieces there are few fortresses, and a playout is a game of chance.
constexpr int kMostPiecesToPlayOut = 8;

// A waiting move pushes a slow win past the horizon, and so seems to cost about a man. Where the
// position came back, only a larger cost is believed.
constexpr Score kLeastCostInRoundTrip = 150_cp;

// Goes from the last move back, so that each search knows what the later ones found. In a lost game
// it follows the trail of the loss: the loser's moves, back to where the game was still level.
class GameReviewer {
 public:
  GameReviewer(MoveJudge judge, const pdn::Record& record)
      : judge_(std::move(judge)),
        game_(record.game()),
        stretch_(final_stretch(record)),
        ballot_plies_(ballot_plies(game_)),
        in_round_trip_(moves_in_round_trips(game_)),
        loser_(loser_of(record)),
        on_trail_(loser_.has_value()) {
    // The draw rules weigh on the moves only of a game that they ended.
    if (!stretch_.ending()) stretch_ = Game(game_.position(), record.rule);
  }

  void review_move(int ply) {
    const Move move = game_.moves()[ply];
    const bool has_history = stretch_.plies() > 0;
    if (has_history) stretch_.undo();
    const Game game = has_history ? stretch_ : Game(game_.positions()[ply], game_.capture_rule());

    const bool undone = !has_history && in_round_trip_[ply];
    reviews_.push_back(undone ? judge_undone_move(game, move) : judge(game, move, ply));
    reviews_.back().ply = ply;
  }

  /// The reviews so far, the last move first.
  std::vector<PositionReview>& reviews() { return reviews_; }
  std::optional<int> losing_ply() const { return losing_ply_; }

 private:
  using MoveKey = std::tuple<Key, int, int>;

  PositionReview judge(const Game& game, Move move, int ply) {
    const bool forced = game.legal_moves().size() == 1;
    PositionReview review = forced && !reviews_.empty()
                                ? review_of_forced_move(game.position(), move, reviews_.back())
                                : judge_.first_look(game, move);
    review.ply = ply;
    if (ply < ballot_plies_) {
      review.played->in_ballot = true;
      review.played->verdict = Verdict::Good;
      return review;
    }
    if (needs_deep_look(review, forced)) judge_.deep_look(game, review);
    if (!std::exchange(end_is_judged_, true) && losers_score(review) > kBadEnoughToResign)
      on_trail_ = false;

    const bool is_suspect = is_on_trail(review) && choice_in(review).is_harmful();
    bool could_hold = review.search.score() >= kLevelEnough;
    if ((is_suspect || review.played->verdict != Verdict::Good) && can_play_out(review))
      could_hold = judge_.compare_playouts(game, review) != Wdl::Loss;
    if (is_suspect && !review.played->same_result) consider_blame(review, could_hold);
    if (is_on_trail(review) ? could_hold : lets_loser_off(review)) on_trail_ = false;
    return review;
  }

  // A move of a round trip decided nothing. However often it is repeated, it gets one search.
  PositionReview judge_undone_move(const Game& game, Move move) {
    const MoveKey key{game.position().key(), move.from().number(), move.to().number()};
    const auto [twin, is_new] = undone_moves_.try_emplace(key, reviews_.size());
    if (!is_new) return reviews_[twin->second];
    PositionReview review = judge_.first_look(game, move);
    if (review.played->verdict == Verdict::Good || review.played->proved) return review;
    judge_.deep_look(game, review);
    if (review.played->cost < kLeastCostInRoundTrip) review.played->verdict = Verdict::Good;
    if (review.played->verdict != Verdict::Good && can_play_out(review))
      judge_.compare_playouts(game, review);
    return review;
  }

  bool needs_deep_look(const PositionReview& review, bool forced) const {
    if (review.played->proved) return false;
    if (review.played->verdict != Verdict::Good) return true;
    // Masters resign before a short search sees why.
    if (on_trail_ && !end_is_judged_ && losers_score(review) > kBadEnoughToResign) return true;
    if (!is_on_trail(review) || forced) return false;
    // A move that looks harmless may be the one whose harm lies beyond the horizon.
    return review.search.score() > kLostEnough || choice_in(review).is_harmful();
  }

  static bool can_play_out(const PositionReview& review) {
    return !review.played->proved && review.position.piece_count() <= kMostPiecesToPlayOut;
  }

  bool is_on_trail(const PositionReview& review) const {
    return on_trail_ && review.position.side_to_move() == loser_;
  }

  Score losers_score(const PositionReview& review) const {
    const Score score = review.played->line.score;
    return review.position.side_to_move() == loser_ ? score : -score;
  }

  // What the winner has thrown away did not lose the game.
  bool lets_loser_off(const PositionReview& review) const {
    return review.played->verdict != Verdict::Good && losers_score(review) > kLostEnough;
  }

  // Neither a move that left the game level nor one in a lost position has lost it.
  void consider_blame(const PositionReview& review, bool could_hold) {
    const Choice choice = choice_in(review);
    if (choice.played >= kLevelEnough || (choice.best <= kLostEnough && !could_hold)) return;
    const double risk = choice.added_risk();
    if (risk < most_risk_) return;
    most_risk_ = risk;
    losing_ply_ = review.ply;
  }

  MoveJudge judge_;
  Game game_;
  Game stretch_;
  int ballot_plies_;
  std::vector<bool> in_round_trip_;
  std::optional<Side> loser_;
  bool on_trail_;
  bool end_is_judged_ = false;
  std::optional<int> losing_ply_;
  double most_risk_ = 0;
  std::vector<PositionReview> reviews_;
  std::map<MoveKey, std::size_t> undone_moves_;
};

void note_shots(PositionReview& review, CaptureRule rule) {
  PlayedMove& played = *review.played;
  const Position& position = review.position;
  review.shot = shot_after(position, *review.search.best_move(), rule);
  if (played.in_ballot || played.same_result) return;
  if (played.verdict == Verdict::Good) {
    played.shot = shot_after(position, played.move(), rule);
  } else if (played.line.moves.size() > 1) {
    played.shot_allowed = shot_after(position.after(played.move()), played.line.moves[1], rule);
  }
}

// The later sacrifices of a shot are shots in themselves, but only the first is news.
void drop_continued_shots(std::vector<PositionReview>& positions) {
  bool under_way = false;
  Side attacker = Side::Black;
  for (PositionReview& review : positions) {
    PlayedMove& played = *review.played;
    const bool attacking = review.position.side_to_move() == attacker;
    under_way = under_way && (attacking || played.move().is_jump());
    if (under_way && attacking) {
      played.shot.reset();
      if (played.verdict == Verdict::Good) review.shot.reset();
    } else if (played.shot) {
      under_way = true;
      attacker = review.position.side_to_move();
    }
  }
}

}  // namespace

Review review_game(Engine& engine, const pdn::Record& record, const SearchLimits& limits,
                   const SearchControl& control, const ShareCallback& on_progress) {
  GameReviewer reviewer(MoveJudge(engine, limits, control), record);
  Review review;
  const auto plies = static_cast<int>(record.main.plies.size());
  for (int ply = plies - 1; ply >= 0 && !review.stopped; --ply) {
    reviewer.review_move(ply);
    control.poll();
    review.stopped = control.is_stopped();
    if (!review.stopped) on_progress(1 - static_cast<double>(ply) / plies);
  }
  review.positions = std::move(reviewer.reviews());
  if (review.stopped) review.positions.pop_back();  // Its searches were cut short.
  std::ranges::reverse(review.positions);

  if (!review.stopped) {
    review.losing_ply = reviewer.losing_ply();
    prove_losing_move(review, engine, record, limits, control);
  }
  if (review.losing_ply) {
    Verdict& verdict = review.positions[*review.losing_ply].played->verdict;
    verdict = std::max(verdict, Verdict::Dubious);
  }
  for (PositionReview& here : review.positions) note_shots(here, record.rule);
  drop_continued_shots(review.positions);
  return review;
}

}  // namespace kelso::analysis

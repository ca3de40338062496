// Temporal-difference learning. A walk goes down the proof that the network would try: the prover
// takes the easiest move, and the defender any, the harder ones more often. Each position learns
// the number that its moves give it, corrected by what the rest of the walk found.

#include "bench/make/weights/effort/effort_training.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "bench/make/weights/effort/effort_learner.hpp"
#include "bench/random_board.hpp"
#include "engine/proof/assessor.hpp"

namespace kelso::train {
namespace {

using proof::Claim;
using proof::kGreatestEstimate;

// The positions of few pieces in a quick game with some random moves.
std::vector<Position> endings_of_a_game(Engine& engine, Random& random) {
  constexpr int kRandomPlies = 6;
  constexpr int kMostPieces = 14;
  std::vector<Position> endings;
  Game game;
  while (!game.ending() && game.position().piece_count() > 4 && game.quiet_plies() < 6) {
    const bool at_random = game.plies() < kRandomPlies || random.below(40) == 0;
    const MoveList moves = game.legal_moves();
    game.play(at_random || moves.size() == 1 ? random.pick(moves)
                                             : *engine.search(game, {.nodes = 100}).best_move());
    const Position& position = game.position();
    const int pieces = position.piece_count();
    if (must_jump(position) || !can_step(position)) continue;
    if (std::abs(2 * count(position.mover()) - pieces) > 1) continue;
    const int one_in = pieces > 10 ? 3 : 1;
    if (random.below(pieces > kMostPieces ? 40 : one_in) == 0) endings.push_back(position);
  }
  return endings;
}

// Play leaves out the odd positions that a composer likes, and that a defender may wander into.
Position scattered_ending(Random& random) {
  for (;;) {
    const int pieces = 7 + random.below(2) * random.below(4);
    const Position position =
        random_board(random, pieces / 2, pieces - pieces / 2, 0.7 * random.fraction());
    if (!must_jump(position) && can_step(position)) return position;
  }
}

class ProofWalker {
 public:
  ProofWalker(const Engine& engine, const proof::effort::EffortNetwork& network,
              EffortLearner& learner, Random& random, int tablebase_pieces)
      : terms_(Game(), engine.tablebase(), tablebase_pieces),
        evaluator_(network_.get(), engine.settings().kernel),
        estimator_(network_.get(), engine.settings().kernel, &network),
        learner_(learner),
        random_(random) {}

  // Returns the number of lessons.
  int walk(Position position, Wdl goal) {
    const Side mover = position.side_to_move();
    const bool mover_leads = evaluator_.evaluate(position) > kDraw;
    const bool leader_proves = random_.below(10) < (goal == Wdl::Win ? 9 : 4);
    claim_ = {mover_leads == leader_proves ? mover : opposite(mover), goal};
    steps_.clear();
    while (std::ssize(steps_) < kLongestWalk && !settled(position)) {
      position = step_from(position);
      if (steps_.back().number > kGreatestEstimate - 8 && random_.below(4) == 0) break;
    }
    int lessons = 0;
    float surprise = 0;
    for (auto step = steps_.rbegin(); step != steps_.rend(); ++step) {
      const float number =
          std::clamp(step->number + kLambda * step->trace * surprise, 0.F, kGreatestEstimate);
      if (step != steps_.rend() - 1) surprise = number - (step + 1)->number_of_next;
      if (must_jump(step->position)) continue;
      learner_.remember({step->position, evaluator_.evaluate(step->position),
                         terms_.tablebase_pieces(), proof::effort::head_for(step->position, claim_),
                         number});
      ++lessons;
    }
    return lessons;
  }

 private:
  static constexpr int kLongestWalk = 50;
  static constexpr float kLambda = 0.7F;

  struct Step {
    Position position;
    float number;
    float number_of_next;
    float trace;  // How much the next position's number counts in this one's.
  };
  using Numbers = std::vector<float>;

  std::optional<proof::Standing> settled(const Position& position) const {
    return terms_.settle({position, 0, false}, claim_);
  }

  Numbers numbers_after(const Position& position, const MoveList& moves) {
    Numbers numbers;
    numbers.reserve(moves.size());
    for (const Move move : moves) numbers.push_back(number_of(position.after(move)));
    return numbers;
  }

  float backed_up(const Position& position, const Numbers& numbers) const {
    return position.side_to_move() == claim_.prover
               ? std::ranges::min(numbers)
               : proof::number_of_defences(claim_, numbers, std::identity());
  }

  float number_of(const Position& position) {
    if (const auto standing = settled(position))
      return std::min(standing->number, kGreatestEstimate);
    if (must_jump(position))
      return backed_up(position, numbers_after(position, legal_jumps(position)));
    return std::min(estimator_.estimate(position, claim_, terms_.tablebase_pieces()),
                    kGreatestEstimate);
  }

  Position step_from(const Position& position) {
    const MoveList moves = legal_moves(position);
    const Numbers numbers = numbers_after(position, moves);
    const bool proves = position.side_to_move() == claim_.prover;
    const float best = proves ? std::ranges::min(numbers) : std::ranges::max(numbers);
    // The chance of each move on the walk's main way, and how often it strays from that.
    const float sharpness = proves ? 2 : 1;
    const double straying = proves ? 0.08 : 0.25;
    Numbers chances;
    chances.reserve(numbers.size());
    float sum = 0;
    for (const float number : numbers) {
      chances.push_back(proof::rough_exp2(-std::min(sharpness * std::abs(number - best), 30.F)));
      sum += chances.back();
    }
    const auto any = static_cast<float>(straying / moves.size());
    const auto chance_of = [&](int index) {
      return any + static_cast<float>(1 - straying) * chances[index] / sum;
    };
    int index = 0;
    for (double left = random_.fraction(); index + 1 < moves.size(); ++index) {
      left -= chance_of(index);
      if (left < 0) break;
    }
    steps_.push_back({position, backed_up(position, numbers), numbers[index],
                      std::min(chances[index] / sum / chance_of(index), 1.F)});
    return position.after(moves[index]);
  }

  std::shared_ptr<const Network> network_ = Network::embedded();
  proof::Terms terms_;
  Evaluator evaluator_;
  proof::Estimator estimator_;
  EffortLearner& learner_;
  Random& random_;
  Claim claim_{};
  std::vector<Step> steps_;
};

}  // namespace

std::string train_effort(const Engine& engine, const EffortSettings& settings,
                         const std::function<void(double, double)>& on_progress) {
  constexpr int kScatteredPerGame = 3;
  constexpr int kWalksPerEnding = 4;
  constexpr std::uint64_t kUsesPerLesson = 2;
  constexpr std::uint64_t kLessonsAtFirst = 10'000;
  constexpr std::uint64_t kUsesPerRounding = 16 * EffortLearner::kBatch;
  constexpr double kRate = 0.003;
  Random random(settings.seed);
  // With larger tables, choosing the games' moves in them would take most of the time.
  Engine player({.hash_megabytes = 1, .endgame_pieces = 0});
  EffortLearner learner(random);
  const auto weights = std::make_unique<proof::effort::EffortWeights>();
  const auto network = std::make_unique<proof::effort::EffortNetwork>();
  // It must serve those who have only the built-in endings too.
  const int most_pieces = engine.tablebase().max_pieces();
  ProofWalker with_files(engine, *network, learner, random, most_pieces);
  ProofWalker without_files(engine, *network, learner, random, Tablebase().max_pieces());
  learner.round_into(*weights);
  network->assign(*weights);
  std::uint64_t lessons = 0;
  std::uint64_t uses = kUsesPerLesson * kLessonsAtFirst;
  double loss = 0;
  while (lessons < settings.positions) {
    std::vector<Position> endings = endings_of_a_game(player, random);
    for (int more = 0; more < kScatteredPerGame; ++more)
      endings.push_back(scattered_ending(random));
    for (const Position& ending : endings) {
      const bool is_small = ending.piece_count() <= most_pieces;
      for (int walk = is_small ? 1 : kWalksPerEnding; walk > 0; --walk) {
        ProofWalker& walker = is_small || random.below(12) == 0 ? without_files : with_files;
        lessons += walker.walk(ending, random.below(5) < 3 ? Wdl::Win : Wdl::Draw);
      }
    }
    const double done = static_cast<double>(lessons) / static_cast<double>(settings.positions);
    const auto rate = static_cast<float>(kRate * std::clamp(1.3 * (1 - done), 0.02, 1.0));
    for (; uses + kUsesPerRounding <= kUsesPerLesson * lessons; uses += kUsesPerRounding) {
      for (std::uint64_t used = 0; used < kUsesPerRounding; used += EffortLearner::kBatch) {
        loss += (learner.learn(rate) - loss) / 500;
      }
      learner.round_into(*weights);
      network->assign(*weights);
      on_progress(std::min(done, 1.0), std::sqrt(loss));
    }
  }
  return weights->to_bytes();
}

}  // namespace kelso::train

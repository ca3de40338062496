#include "engine/eval/network.hpp"

#include <algorithm>
#include <memory>

#include "engine/engine.hpp"
#include "engine/eval/evaluator.hpp"
#include "engine/support/files.hpp"
#include "tests/support/random_positions.hpp"
#include "tests/support/testing.hpp"

namespace kelso::test {
namespace {

using namespace net;

template <class T, class Draw>
void fill_weights(T& weights, int bound, Draw draw) {
  if constexpr (std::is_integral_v<T>) {
    weights = static_cast<T>(draw(bound));
  } else {
    for (auto& part : weights) fill_weights(part, bound, draw);
  }
}

// `draw(bound)` gives each weight, within the bound that a file may reach.
template <class Draw>
std::unique_ptr<Network> network_from(Draw draw) {
  auto network = std::make_unique<Network>();
  for (PhaseWeights& phase : network->phases) {
    fill_weights(phase.first, kMaxFirstWeight, draw);
    fill_weights(phase.first_bias, kMaxFirstWeight, draw);
    fill_weights(phase.second, INT8_MAX, draw);
    fill_weights(phase.second_bias, kMaxBias, draw);
    fill_weights(phase.third, kMaxLateWeight, draw);
    fill_weights(phase.third_bias, kMaxBias, draw);
    fill_weights(phase.output, kMaxLateWeight, draw);
    fill_weights(phase.output_bias, kMaxBias, draw);
  }
  return network;
}

// The network as docs/evaluation.md describes it, in integers too wide to overflow.
Score plain_evaluation(const Network& network, const Position& given) {
  using Wide = std::int64_t;
  const Position position = given.side_to_move() == Side::Black ? given : given.turned();
  const PhaseWeights& weights = network.phases[phase_of(position)];
  std::vector<Wide> sums(weights.first_bias.begin(), weights.first_bias.end());
  for (const Square square : SquaresIn(position.occupied())) {
    const int kind = static_cast<int>(contains(position.opponent(), square)) +
                     2 * static_cast<int>(contains(position.kings(), square));
    for (int i = 0; i < kSums; ++i) sums[i] += weights.first[32 * kind + square.number() - 1][i];
  }
  std::vector<Wide> second(weights.second_bias.begin(), weights.second_bias.end());
  for (int i = 0; i < kProducts; ++i) {
    const int at = i / 64 * 128 + i % 64;
    const Wide product =
        (std::clamp<Wide>(sums[at], 0, 255) * std::clamp<Wide>(sums[at + 64], 0, 255) + 256) / 512;
    for (int out = 0; out < kSecond; ++out)
      second[out] += product * weights.second[i / 4][4 * out + i % 4];
  }
  Wide output = weights.output_bias;
  for (int out = 0; out < kThird; ++out) {
    Wide third = weights.third_bias[out];
    for (int i = 0; i < kSecond; ++i)
      third += std::clamp<Wide>(second[i] / 8, 0, 8191) * weights.third[i / 2][2 * out + i % 2];
    output += std::clamp<Wide>(third / 1024, 0, 8191) * weights.output[out];
  }
  const Score learned(static_cast<int>(output / (1016 * 1024 / 50)));
  return std::clamp(material_lead(position) + learned, -kMaxEstimate, kMaxEstimate);
}

// One evaluator sees all the positions, so every result but its first few is incremental.
void check_against_plain_evaluation(const Network& network) {
  std::vector<Position> positions = varied_positions(11, 60);
  Random random(12);
  positions.push_back(random_board(random, 12, 12, 1.0));
  positions.push_back(random_board(random, 1, 12, 0.0));
  const Game game = random_game(random, 60);
  positions.insert(positions.end(), game.positions().begin(), game.positions().end());

  Evaluator portable(&network);
  Evaluator fastest(&network);
  for (const Position& position : positions) {
    CAPTURE(position);
    const int expected = plain_evaluation(network, position).value();
    REQUIRE(portable.evaluate(PortableKernel{}, position).value() == expected);
    REQUIRE(with_kernel(best_kernel(), [&](auto kernel) {
              return fastest.evaluate(kernel, position).value();
            }) == expected);
  }
}

}  // namespace

TEST_CASE("every kernel, updating incrementally, equals a plain evaluation made afresh") {
  check_against_plain_evaluation(*Network::embedded());
  Random random(13);
  check_against_plain_evaluation(
      *network_from([&](int bound) { return (random.below(2 * bound + 1) - bound) / 24; }));
}

TEST_CASE("nothing overflows with the largest weights that a file may hold") {
  Random random(14);
  check_against_plain_evaluation(*network_from([](int bound) { return bound; }));
  check_against_plain_evaluation(*network_from([](int bound) { return -bound; }));
  check_against_plain_evaluation(
      *network_from([&](int bound) { return random.below(3) == 0 ? -bound : bound; }));
}

TEST_CASE("the learned evaluation knows more than material") {
  const Engine engine({.hash_megabytes = 1, .endgame_pieces = 0});
  int decided = 0;
  int right = 0;
  for (const auto& row : read_table("endgame_values.tsv")) {
    const Position position = parse_fen(row[0]);
    if (row[1] == "draw" || must_jump(position) || !has_legal_move(position)) continue;
    ++decided;
    right += static_cast<int>((engine.evaluate(position) > kDraw) == (row[1] == "win"));
  }
  REQUIRE(decided > 50);
  CHECK(right > decided * 85 / 100);
}

TEST_CASE("a bad weights file is refused by name, and the old weights stay in use") {
  const TemporaryFolder folder;
  const std::string good = network_from([](int bound) { return bound / 100; })->to_bytes();
  write_file(folder / "good.net", good);
  Engine engine({.hash_megabytes = 1, .endgame_pieces = 0});
  const Score embedded = engine.evaluate(Position::start());
  engine.set_option("EvalFile", to_text(folder / "good.net"));
  const Score loaded = engine.evaluate(Position::start());
  CHECK(loaded != embedded);

  const auto changed_at = [&](std::size_t at) {
    std::string bytes = good;
    bytes[at] ^= 2;
    return bytes;
  };
  for (const std::string& bytes :
       {std::string(), good.substr(0, 5000), good + "x", changed_at(0), changed_at(8),
        changed_at(9000), network_from([](int bound) { return bound + 1; })->to_bytes()}) {
    write_file(folder / "bad.net", bytes);
    CHECK_CONTAINS(error_from([&] { engine.set_option("EvalFile", to_text(folder / "bad.net")); }),
                   "bad.net");
    CHECK(engine.evaluate(Position::start()) == loaded);
  }
  engine.set_option("EvalFile", "");
  CHECK(engine.evaluate(Position::start()) == embedded);
}

TEST_CASE("a weights file of version 1 still opens whole") {
  const std::string file = read_file(data_file("weights_v1.net"));
  const auto network = Network::from_bytes(file);
  CHECK(network->to_bytes() == file);
  // The sample is all zeros but for output biases of 1 to 5 logits.
  const Engine engine({.hash_megabytes = 1, .eval_file = to_text(data_file("weights_v1.net"))});
  CHECK(engine.evaluate(Position::start()) == 50_cp);
  CHECK(engine.evaluate(parse_fen("W:WK9:B1,2")) == 250_cp - 70_cp);
}

}  // namespace kelso::test

#include <algorithm>
#include <cmath>
#include <set>

#include <nlohmann/json.hpp>

#include "bench/make/weights/fit.hpp"
#include "bench/make/weights/learner.hpp"
#include "bench/make/weights/self_play.hpp"
#include "bench/make/weights/spsa.hpp"
#include "bench/make/weights/starts.hpp"
#include "engine/eval/evaluator.hpp"
#include "engine/platform/files.hpp"
#include "tests/support/random_positions.hpp"
#include "tests/support/run_program.hpp"
#include "tests/support/testing.hpp"

namespace kelso::test {

using namespace train;

TEST_CASE("self-play writes quiet positions, and shards add up to one run") {
  const TemporaryFolder folder;
  SelfPlaySettings settings{
      .folder = folder / "whole", .games = 25, .games_per_file = 10, .nodes = 50};
  run_self_play(settings, [](double) {});
  settings.folder = folder / "shards";
  settings.shard_count = 2;
  for (const int shard : {1, 0}) {
    settings.shard = shard;
    run_self_play(settings, [](double) {});
  }
  const auto files = game_files_in(folder / "whole");
  REQUIRE(files.size() == 3);
  std::size_t games = 0;
  for (const auto& file : files) {
    CHECK(read_file(file) == read_file(folder / "shards" / file.filename()));
    for (const TrainingGame& game : read_training_games(file)) {
      ++games;
      for (const ScoredPosition& scored : game.positions) REQUIRE(!must_jump(scored.position));
    }
  }
  CHECK(games == 25);
  run_self_play(settings, [](double) { FAIL("a finished run played again"); });
}

TEST_CASE("self-play begins at the given openings, and its games differ") {
  const TemporaryFolder folder;
  const Game opening(parse_fen("B:W25,26,27,28,30,31:B2,3,5,6,7,8"));
  run_self_play({.folder = folder / "games", .games = 20, .nodes = 50, .openings = {opening}},
                [](double) {});
  std::set<Key> firsts;
  for (const TrainingGame& game : read_training_games(game_files_in(folder / "games").at(0))) {
    CHECK(game.positions.at(0).position.piece_count() <= 12);
    firsts.insert(game.positions.at(0).position.key());
  }
  CHECK(firsts.size() > 5);
}

TEST_CASE("self-play begins the asked share of its games with a scattered ending") {
  const auto games_begun_small = [](const char* percent) {
    const TemporaryFolder folder;
    const ProgramRun run =
        run_program(KELSO_TRAIN_PROGRAM, {"play", to_text(folder / "games"), "--games", "60",
                                          "--nodes", "20", "--scattered", percent});
    REQUIRE(run.status == 0);
    return std::ranges::count_if(
        read_training_games(game_files_in(folder / "games").at(0)), [](const TrainingGame& game) {
          return !game.positions.empty() && game.positions.front().position.piece_count() <= 12;
        });
  };
  CHECK(games_begun_small("0") <= 3);
  CHECK(std::abs(games_begun_small("50") - 30) <= 12);
  CHECK(games_begun_small("100") >= 57);
}

TEST_CASE("a scattered ending is a valid quiet board with sides of about the same size") {
  Engine judge(Settings{.hash_megabytes = 1, .endgame_pieces = 4});
  Random random(22);
  std::set<int> sizes;
  for (int i = 0; i < 100; ++i) {
    const Game game = scattered_ending(judge, random);
    const Position position = game.position();
    REQUIRE(parse_fen(to_fen(position)) == position);
    REQUIRE(!game.ending());
    REQUIRE(!must_jump(position));
    REQUIRE(std::abs(count(position.mover()) - count(position.opponent())) <= 1);
    sizes.insert(position.piece_count());
  }
  CHECK(sizes == std::set{7, 8, 9, 10, 12});
}

TEST_CASE("a file of training games of version 1 still opens whole, and a damaged one is named") {
  const std::vector<TrainingGame> expected = {
      {{{Position::start(), 7_cp, true}, {parse_fen("W:WK9,30:B1,K2"), -120_cp}}, Wdl::Win},
      {{}, std::nullopt}};
  const std::string file = read_file(data_file("training_v1.games"));
  CHECK(decode_games(file) == expected);
  CHECK(encode_games(expected) == file);

  const TemporaryFolder folder;
  write_file(folder / "cut.games", file.substr(0, file.size() - 1));
  CHECK_CONTAINS(error_from([&] { read_training_games(folder / "cut.games"); }), "cut.games");
}

TEST_CASE("a target mixes the score with what followed, unless a random move came between") {
  const Position black = Position::start();
  TrainingGame game{{{black, kDraw}, {black.passed(), kDraw}}, Wdl::Win};
  CHECK(targets_of(game, 0.5) == std::vector{0.625F, 0.25F});
  game.positions[0].deviated = true;
  CHECK(targets_of(game, 0.5) == std::vector{0.5F, 0.25F});
}

TEST_CASE("the learner finds a hidden rule, and its integers keep it") {
  Random random(21);
  const auto worth = [](const Position& position) {
    const Position upright = position.side_to_move() == Side::Black ? position : position.turned();
    return 30 * count(upright.mover() & row_squares(0)) -
           20 * count(upright.opponent() & row_squares(4));
  };
  Learner learner(random);
  for (int step = 0; step < 150; ++step) {
    std::vector<Sample> batch;
    while (batch.size() < 64) {
      const Position position = random_board(random, 10, 10, 0);
      batch.push_back(
          sample_of(position, 1 / (1 + std::exp(static_cast<float>(worth(position)) / -50))));
    }
    learner.learn(batch, step < 120 ? 0.005F : 0.001F);
  }
  const auto network = std::make_unique<nnue::Weights>();
  network->phases[0] = learner.quantised();
  const auto laid_out = std::make_unique<Network>(*network);
  Evaluator evaluator(laid_out.get());
  int error = 0;
  for (int trial = 0; trial < 100; ++trial) {
    const Position position = random_board(random, 10, 10, 0);
    error += std::abs(evaluator.evaluate(position).value() - worth(position));
  }
  CHECK(error < 100 * 8);
}

TEST_CASE("a fit that keeps a share of its starting weights ends that far back towards them") {
  const TemporaryFolder folder;
  run_self_play({.folder = folder / "games", .games = 10, .nodes = 30}, [](double) {});
  write_file(folder / "start.net", nnue::Weights::embedded()->to_bytes());
  const auto first_biases = [&](const char* name, double keep) {
    const std::string weights = fit({.files = game_files_in(folder / "games"),
                                     .start_weights = to_text(folder / "start.net"),
                                     .output = folder / name,
                                     .epochs = 2,
                                     .rate = 0.2,
                                     .keep = keep},
                                    [](const EpochReport&) {});
    write_file(folder / name, weights);
    return nnue::Weights::load(to_text(folder / name))->phases[0].transformer_bias;
  };
  const nnue::Accumulator start = nnue::Weights::embedded()->phases[0].transformer_bias;
  const nnue::Accumulator free = first_biases("free.net", 0);
  const nnue::Accumulator kept = first_biases("kept.net", 0.25);
  int longest_move = 0;
  for (int i = 0; i < nnue::kAccumulatorSize; ++i) {
    longest_move = std::max(longest_move, std::abs(free[i] - start[i]));
    REQUIRE(std::abs(kept[i] - (0.75 * free[i] + 0.25 * start[i])) <= 1);
  }
  CHECK(longest_move > 10);

  const ProgramRun nothing_to_keep =
      run_program(KELSO_TRAIN_PROGRAM,
                  {"fit", to_text(folder / "new.net"), to_text(folder / "games"), "--keep", "25"});
  CHECK(nothing_to_keep.status == 2);
  CHECK_CONTAINS(nothing_to_keep.err, "--keep needs --start");
}

TEST_CASE("in the arena, twins split every pair and a deeper search wins") {
  ArenaSettings settings{.contestants = {{{.nodes = 100}, {.nodes = 100}}}, .games = 8};
  CHECK(run_arena(settings, [](const ArenaResult&) {}).tally().pairs[2] == 4);
  settings.contestants = {{{.nodes = 2000}, {.nodes = 1}}};
  const match::Tally tally = run_arena(settings, [](const ArenaResult&) {}).tally();
  CHECK(tally.wins > tally.losses + 2);
}

TEST_CASE("on the arena's clock, twins split every pair and more time wins") {
  const auto on_clock = [](const char* text) {
    return Contestant{.clock = std::get<match::TimeControl>(match::parse_limit("tc", text))};
  };
  ArenaSettings settings{.contestants = {on_clock("0.5+0.01"), on_clock("0.5+0.01")}, .games = 8};
  CHECK(run_arena(settings, [](const ArenaResult&) {}).tally().pairs[2] == 4);
  settings.contestants = {on_clock("5+0.05"), on_clock("0.001")};
  CHECK(run_arena(settings, [](const ArenaResult&) {}).tally().wins == 8);
}

TEST_CASE("the tuner moves the clock's numbers on a clock, and the tree's otherwise") {
  for (const bool on_clock : {false, true}) {
    // Only an uneven pair moves a number, and with much smaller searches the rivals play alike.
    Contestant holder{.nodes = 400};
    if (on_clock) holder.clock = std::get<match::TimeControl>(match::parse_limit("tc", "0.3+0.01"));
    nlohmann::json saved;
    const auto save = [&](std::string_view state) { saved = nlohmann::json::parse(state); };
    tune_search({.contestants = {{{}, holder}}, .games = 24}, "", save, [](double) {});

    std::set<bool> kinds_moved;
    for (const Tunable& tunable : kTunables) {
      const auto value = saved.at(tunable.name).get<double>();
      if (value != SearchTuning{}.*tunable.member) kinds_moved.insert(tunable.is_of_clock());
    }
    CHECK(kinds_moved == std::set{on_clock});
  }
}

TEST_CASE("the tuner's numbers read back, and its run resumes") {
  SearchTuning tuning;
  read_tuning("aspiration_window=33, futility_depth=2", tuning);
  CHECK_CONTAINS(train::tuning_text(tuning), "aspiration_window=33");
  CHECK_CONTAINS(error_from([&] { read_tuning("window=3", tuning); }), "'window=3'");
  CHECK_CONTAINS(error_from([&] { read_tuning("futility_depth=99", tuning); }), "futility_depth");

  std::string saved;
  const auto save = [&](std::string_view state) { saved = state; };
  ArenaSettings settings{.contestants = {{{}, {.nodes = 50}}}, .games = 4};
  int pairs = 0;
  tune_search(settings, saved, save, [&](double) { ++pairs; });
  settings.games = 6;
  tune_search(settings, saved, save, [&](double) { ++pairs; });
  CHECK(pairs == 3);
}

TEST_CASE("kelso-train replaces a file only with --force, and never one of its inputs") {
  const TemporaryFolder folder;
  run_self_play({.folder = folder / "games", .games = 4, .nodes = 30}, [](double) {});
  const std::string file = to_text(folder / "best.net");
  const std::string precious = R"({"mine": 1})";
  using Words = std::vector<std::string>;
  for (auto [words, input_flag] : std::vector<std::pair<Words, std::string>>{
           {{"fit", file, to_text(folder / "games"), "--epochs", "1"}, "--start"},
           {{"tune", file, "--games", "2", "--nodes", "20"}, "--weights"},
           {{"loop", to_text(folder.path()), "--generations", "1", "--games", "2", "--nodes", "20",
             "--epochs", "1", "--test-games", "2"},
            "--start"}}) {
    CAPTURE(words[0]);
    write_file(folder / "best.net", precious);
    CHECK(run_program(KELSO_TRAIN_PROGRAM, words).status == 1);
    words.insert(words.end(), {"--force", input_flag, file});
    CHECK_CONTAINS(run_program(KELSO_TRAIN_PROGRAM, words).err, "both an input and the output");
    CHECK(read_file(folder / "best.net") == precious);
    words.resize(words.size() - 2);
    CHECK(run_program(KELSO_TRAIN_PROGRAM, words).status == 0);
    if (words[0] != "loop") CHECK(read_file(folder / "best.net") != precious);
  }
  CHECK(!exists(folder / "best.net.epoch1"));
}

TEST_CASE("the training loop starts from nothing, and goes on where it stopped") {
  const TemporaryFolder folder;
  const auto loop = [&](const char* generations) {
    return run_program(KELSO_TRAIN_PROGRAM,
                       {"loop", to_text(folder.path()), "--generations", generations, "--games",
                        "8", "--nodes", "30", "--epochs", "1", "--test-games", "2"});
  };
  CHECK_CONTAINS(loop("1").out, "generation 1 ");
  const ProgramRun second = loop("2");
  CHECK(second.status == 0);
  CHECK(second.out.find("generation 1 ") == std::string::npos);
  CHECK(nnue::Weights::load(to_text(folder / "gen2" / "weights.net")));
}

}  // namespace kelso::test

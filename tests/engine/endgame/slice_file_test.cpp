#include "engine/endgame/format/slice_file.hpp"

#include "engine/endgame/format/packer.hpp"
#include "engine/endgame/tablebase.hpp"
#include "engine/endgame/tablebase_files.hpp"
#include "engine/platform/files.hpp"
#include "engine/support/error.hpp"
#include "engine/support/random.hpp"
#include "tests/support/testing.hpp"

namespace kelso::endgame {
namespace {

constexpr std::string_view kSampleName = "1k1m-1k0m";

std::string sample_bytes(FileKind kind) {
  return read_file(slice_path(test::data_file("endgame_v1"), *Slice::named(kSampleName), kind));
}

std::string refusal_of(std::string_view bytes, FileKind kind = FileKind::Wdl,
                       std::string_view name = kSampleName) {
  return test::error_from([&] { SliceFile(kind, *Slice::named(name), bytes); });
}

// Two kings against two, filled with runs of noise. Every position matters to both files.
struct NoisyMatchup {
  explicit NoisyMatchup(int longest_run) {
    Random random(longest_run);
    solved.census.longest_win = kQuietPlyLimit;
    RunLog::Writer wdl(solved.wdl, 0);
    RunLog::Writer dtz(solved.dtz, 0);
    for (std::uint32_t at = 0; at < solved.wdl.size();) {
      const auto value = random.below<std::uint8_t>(3);
      const auto plies =
          static_cast<std::uint8_t>(value == 2 ? 1 + random.below(kQuietPlyLimit) : 0);
      for (int left = 1 + random.below(longest_run); left > 0 && at < solved.wdl.size();
           --left, ++at) {
        wdl.add(at, at, value);
        dtz.add(at, at, plies);
        values.push_back(value);
        distances.push_back(plies);
      }
    }
    wdl.finish();
    dtz.finish();
  }

  std::string packed(FileKind kind) const { return pack_file(kind, {&solved, 1}); }

  SolvedMatchup solved{{{0, 2}, {0, 2}}, {}};
  Slice slice{solved.matchup};
  std::vector<std::uint8_t> values;
  std::vector<std::uint8_t> distances;
};

}  // namespace

TEST_CASE("a packed table gives back its values, whatever the length of their runs") {
  for (const int longest_run : {1, 7, 300, 1'000'000}) {
    CAPTURE(longest_run);
    const NoisyMatchup noise(longest_run);
    for (const FileKind kind : {FileKind::Wdl, FileKind::Dtz}) {
      const std::string bytes = noise.packed(kind);
      const SliceFile file(kind, noise.slice, bytes);
      const PackedArray& part = file.matchups().front().packed;
      const auto& expected = kind == FileKind::Wdl ? noise.values : noise.distances;
      CHECK((part.unpack() == expected));
      for (Index at = expected.size() - 1; at < expected.size(); at -= 61) {
        REQUIRE(part.at(at).value_or(-1) == expected[at]);
      }
    }
  }
}

TEST_CASE("values of eight pieces cost nothing where the run before foretells them") {
  const Material four_men{.men = 4, .lead_row = 3};
  SolvedMatchup solved({four_men, four_men}, {});
  solved.wdl = RunLog(1, solved.wdl.size());
  RunLog::Writer writer(solved.wdl, 0);
  std::vector<std::uint8_t> values;
  Random random(8);
  std::size_t runs = 0;
  // Each value has two lengths of its own, so a run is one bit of news.
  for (; values.size() < solved.wdl.size(); ++runs) {
    const auto value = static_cast<std::uint8_t>(runs % 3);
    const auto first = static_cast<std::uint32_t>(values.size());
    values.resize(std::min<Index>(first + 2 * value + 1 + random.below(2), solved.wdl.size()),
                  value);
    writer.add(first, static_cast<std::uint32_t>(values.size() - 1), value);
  }
  writer.finish();
  const std::string bytes = pack_file(FileKind::Wdl, {&solved, 1});
  const SliceFile file(FileKind::Wdl, Slice(solved.matchup), bytes);
  CHECK((file.matchups().front().packed.unpack() == values));
  CHECK(8 * bytes.size() < 5 * runs / 2);  // One alphabet would take log2(6) bits a run, or more.
}

TEST_CASE("an array with two contexts is read as the docs describe it") {
  using namespace std::string_view_literals;
  // In context 0: two losses, or a win and then context 1. There: three draws, or a loss.
  const std::string_view array =
      "\6\0\4\0"
      "\x01\0\1\0\x11\2\0\0\x01\1\2\0\x11\0\0\0"
      "\0\0\0\0\1\0\0\0"
      "\x68\0\0\0\0\0\0\0\0"sv;
  const std::string bytes = paged_bytes(FileKind::Wdl, kSampleName, {array});
  const PagedFile file(FileKind::Wdl, kSampleName, bytes);
  const std::vector<std::uint8_t> expected{0, 0, 2, 0, 1, 1, 1, 2, 1, 1, 1, 0, 0};
  CHECK((PackedArray(file, file.contents(), expected.size(), 2).unpack() == expected));
}

TEST_CASE("table files of version 1 are read") {
  const Tablebase embedded;
  const Slice slice = *Slice::named(kSampleName);
  const MappedSliceFile values(test::data_file("endgame_v1"), slice, FileKind::Wdl);
  const MappedSliceFile progress(test::data_file("endgame_v1"), slice, FileKind::Dtz);
  int deep_wins = 0;
  for (std::size_t side = 0; side < 2; ++side) {
    const StoredMatchup& part = values.file.matchups()[side];
    part.index.for_each_position([&](Index index, const Position& position) {
      if (must_jump(position) || is_threatened(position)) return;
      const Outcome outcome = *embedded.outcome(position);
      REQUIRE(part.packed.at(index).value_or(-1) == static_cast<int>(outcome.value));
      if (outcome.value != Wdl::Win || outcome.plies <= kShallowDtz) return;
      REQUIRE(progress.file.matchups()[side].packed.at(index).value_or(-1) == outcome.plies);
      ++deep_wins;
    });
  }
  CHECK(deep_wins > 0);
}

TEST_CASE("values of version 2 and distances to the end of version 1 are read") {
  const Tablebase tablebase(test::data_file("endgame_v2"));
  CHECK(tablebase.warnings().empty());
  // After 17-21, White's one move is 29-25, and that man is taken.
  const Position position = parse_fen("B:W29:B13,17,18,22");
  CHECK((tablebase.probe(position) == Wdl::Win));
  CHECK(tablebase.distance_to_end(position) == 3);
}

TEST_CASE("the spoiled positions of version 2 are read") {
  const std::string bytes = read_file(test::data_file("spoiled_v2.wdl"));
  const SliceFile file(FileKind::Wdl, *Slice::named("1k0m-1k0m"), bytes);
  const StoredMatchup& part = file.matchups().front();
  const Tablebase embedded;
  int spoiled = 0;
  part.index.for_each_position([&](Index index, const Position& position) {
    const Outcome outcome = *embedded.outcome(position);
    const Wdl expected = outcome.plies > 8 ? outcome.value : Wdl::Draw;
    REQUIRE(part.spoiled.value().at(index).value_or(-1) == static_cast<int>(expected));
    spoiled += expected != Wdl::Draw ? 1 : 0;
  });
  CHECK(spoiled > 0);
}

TEST_CASE("a table file of the wrong size, kind, ending or version is refused with the cause") {
  const std::string bytes = sample_bytes(FileKind::Wdl);
  for (std::size_t size = 0; size < bytes.size(); ++size) {
    REQUIRE(refusal_of(bytes.substr(0, size)) == "it is cut short");
  }
  CHECK(refusal_of(bytes + '\n') == "it is longer than its header says");
  CHECK(refusal_of(bytes, FileKind::Dtz) == "it is not a Kelso .dtz file");
  CHECK(refusal_of(bytes, FileKind::Wdl, "2k0m-1k0m") == "it holds another ending");
  CHECK(refusal_of(std::string(bytes).replace(8, 1, "\3")) ==
        "it has version 3, and this release reads 2");
}

TEST_CASE("any flipped bit of a table file is noticed") {
  const std::string bytes = sample_bytes(FileKind::Wdl);
  for (std::size_t bit = 0; bit < 8 * bytes.size(); ++bit) {
    std::string altered = bytes;
    altered[bit / 8] = static_cast<char>(altered[bit / 8] ^ 1 << bit % 8);
    REQUIRE_MESSAGE(refusal_of(altered) != "no error", bit);
  }
}

TEST_CASE("a damaged page is found by the first probe that needs it, and ends the file's use") {
  const NoisyMatchup noise(1);
  std::string bytes = noise.packed(FileKind::Wdl);
  ++bytes[bytes.size() / 2];
  const SliceFile file(FileKind::Wdl, noise.slice, bytes);
  const PackedArray& part = file.matchups().front().packed;
  Index at = 0;
  for (; at < noise.values.size() && part.at(at); ++at) REQUIRE(*part.at(at) == noise.values[at]);
  CHECK(at > 0);
  CHECK(at < noise.values.size());
  CHECK(file.pages().is_damaged());
  CHECK(!part.at(0));
}

TEST_CASE("nonsense under right checksums is refused, or read as values within range") {
  Random random(3);
  int refusals = 0;
  for (const FileKind kind : {FileKind::Wdl, FileKind::Dtz}) {
    const std::string sample = sample_bytes(kind);
    for (int tries = 0; tries < 2000; ++tries) {
      std::string contents(PagedFile(kind, kSampleName, sample).contents());
      for (int changes = 1 + random.below(3); changes > 0; --changes) {
        contents[random.below(contents.size())] = static_cast<char>(random.below(256));
      }
      const std::string bytes = paged_bytes(kind, kSampleName, {contents});
      try {
        const SliceFile file(kind, *Slice::named(kSampleName), bytes);
        for (const StoredMatchup& part : file.matchups()) {
          for (Index at = 0; at < part.index.size(); at += 997) {
            REQUIRE(part.packed.at(at).value_or(0) <= (kind == FileKind::Wdl ? 2 : 80));
          }
        }
        refusals += static_cast<int>(file.pages().is_damaged());
      } catch (const Error&) {
        ++refusals;
      }
    }
  }
  CHECK(refusals > 0);
}

}  // namespace kelso::endgame

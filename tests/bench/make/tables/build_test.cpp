#include "bench/make/tables/build.hpp"

#include "bench/make/tables/audit.hpp"
#include "bench/make/tables/resources.hpp"
#include "engine/endgame/format/packer.hpp"
#include "engine/platform/atomic_file.hpp"
#include "engine/platform/files.hpp"
#include "engine/support/error.hpp"
#include "tests/support/testing.hpp"

namespace kelso::endgame {
namespace {

void ignore_progress(double /*done*/, const Slice& /*slice*/) {}

void build_all(const BuildFolder& build_folder, const std::vector<Slice>& slices) {
  build_slices(build_folder, plan_build(build_folder, slices), 2, ignore_progress);
}

AuditResult audit_all(const BuildFolder& build_folder, const std::vector<Slice>& slices) {
  return audit_slices(build_folder, Plan(build_folder, slices), slices, 2, ignore_progress);
}

Index index_of_fen(std::string_view fen) {
  const Placements placements = Placements::of(parse_fen(fen));
  return MatchupIndex(placements.matchup()).of(placements);
}

}  // namespace

TEST_CASE("built tables of three pieces pass the successor check") {
  const test::TemporaryFolder folder;
  const BuildFolder build_folder(folder.path());
  build_all(build_folder, slices_up_to(3));
  const AuditResult audit = audit_all(build_folder, slices_up_to(3));
  CHECK(audit.faults.empty());
  CHECK(audit.positions == 3488 + 2 * 98016);
}

TEST_CASE("the successor check finds one wrong value or distance, in the solver or in a file") {
  const test::TemporaryFolder folder;
  const BuildFolder build_folder(folder.path());
  const Slice slice = *Slice::named("2k0m-1k0m");
  build_all(build_folder, {slice});
  const std::string fen = "B:WK32:BK1,K2";
  const Index index = index_of_fen(fen);
  FileKind kind = FileKind::Wdl;
  SUBCASE("a value") {}
  SUBCASE("a distance") {
    kind = FileKind::Dtz;
  }

  const auto spoil = [&](std::vector<SolvedMatchup> solved, const RawWdlSet& raw) {
    SolvedMatchup& part = solved.front();
    --part.all_dtz[index];
    CHECK_CONTAINS(test::error_from([&] { check_successors(solved, raw); }), fen);
    RunLog& runs = kind == FileKind::Wdl ? part.wdl : part.dtz;
    RunLog altered(1, runs.size());
    RunLog::Writer writer(altered, 0);
    runs.for_each([&](Index first, Index last, std::uint8_t value) {
      for (auto at = static_cast<std::uint32_t>(first); at <= last; ++at)
        writer.add(at, at, static_cast<std::uint8_t>(at == index ? value - 1 : value));
    });
    writer.finish();
    runs = altered;
    write_file(build_folder.path(slice, kind), pack_file(kind, solved));
  };
  build_folder.solve(slice, kAuditing, [](double) {}, spoil);
  const AuditResult audit = audit_all(build_folder, {slice});
  REQUIRE(audit.faults.size() == 1);
  CHECK_CONTAINS(audit.faults[0], fen);
  CHECK_CONTAINS(audit.faults[0], slice.name().append(extension(kind)));
}

TEST_CASE("a work file goes as soon as no slice needs it, and a build resumes without it") {
  const test::TemporaryFolder folder;
  const BuildFolder build_folder(folder.path());
  const std::vector<Slice> whole = slices_up_to(3);
  const std::vector<Slice> most(whole.begin(), whole.end() - 1);
  build_slices(build_folder, plan_build(build_folder, most, whole), 2, ignore_progress);
  const std::vector<WorkFile> needed = work_needed_by(whole.back());
  for (const Slice& slice : most) {
    for (const FileKind kind : {FileKind::Raw, FileKind::Crowned}) {
      CHECK(exists(build_folder.path(slice, kind)) ==
            (std::ranges::count(needed, WorkFile{slice, kind}) > 0));
    }
  }
  CHECK((plan_build(build_folder, whole, whole).slices() == std::vector{whole.back()}));
}

TEST_CASE("eight pieces fit 8 GB of memory and 40 GB of disk, and four against four come first") {
  const test::TemporaryFolder folder;
  const std::vector<Slice> whole = slices_up_to(8);
  const Plan plan(BuildFolder(folder.path()), whole, whole);
  CHECK(plan.memory(2) < 8'000'000'000);
  CHECK(plan.disk() < 40'000'000'000);
  const auto place_of = [&](std::string_view name) {
    return std::ranges::find(plan.slices(), *Slice::named(name));
  };
  CHECK((place_of("0k4m0-0k4m0") < place_of("5k0m-3k0m")));
  CHECK((place_of("6k0m-2k0m") == plan.slices().end()));
}

TEST_CASE("a build that cannot write a file stops, and resumes with its finished slices kept") {
  const test::TemporaryFolder folder;
  const std::vector<Slice> slices = slices_up_to(3);
  BuildFolder build_folder(folder.path());
  const std::filesystem::path blocked = build_folder.path(slices.back(), FileKind::Wdl);
  create_directories(blocked / "in the way");
  CHECK_CONTAINS(test::error_from([&] {
                   build_slices(build_folder, plan_build(build_folder, slices), 1, ignore_progress);
                 }),
                 "cannot write '" + to_text(blocked));
  remove_all(blocked);
  CHECK((plan_build(build_folder, slices).slices() == std::vector{slices.back()}));
  build_all(build_folder, slices);
  CHECK(audit_all(build_folder, slices).faults.empty());
}

TEST_CASE("a damaged work file is solved again") {
  const test::TemporaryFolder folder;
  const BuildFolder build_folder(folder.path());
  const Slice lower = *Slice::named("1k0m-1k0m");
  const Slice upper = *Slice::named("2k0m-1k0m");
  build_all(build_folder, {lower});
  CHECK((plan_build(build_folder, {upper}).slices() == std::vector{upper}));
  std::string bytes = read_file(build_folder.path(lower, FileKind::Raw));
  build_folder.discard({lower, FileKind::Raw});
  ++bytes[100];
  write_file(build_folder.path(lower, FileKind::Raw), bytes);
  CHECK((plan_build(build_folder, {upper}).slices() == std::vector{lower, upper}));
  build_all(build_folder, {upper});
  CHECK(build_folder.has(lower, FileKind::Raw));
}

TEST_CASE("a build clears away only its own leftovers, and only when it is alone") {
  const test::TemporaryFolder folder;
  const std::filesystem::path half_written = AtomicFile(folder / "1k0m-1k0m.wdl").draft_path();
  BuildFolder first(folder.path());
  build_all(first, slices_up_to(2));
  write_file(half_written, "half");
  const auto own_files = {"notes.kelso.tmp", "1k0m-1k0m.tmp", "1k0m-1k0m.pdn.kelso.tmp",
                          "1k0m-1k0m.old.raw"};
  for (const char* name : own_files) write_file(folder / name, "mine");
  BuildFolder(folder.path()).close();
  CHECK(exists(half_written));
  CHECK(first.has(slices_up_to(2).front(), FileKind::Raw));
  first.close();
  CHECK(!exists(half_written));
  CHECK(!exists(folder / "work"));
  for (const char* name : own_files) CHECK_MESSAGE(exists(folder / name), name);
}

TEST_CASE("the slots that a plan counts are those that the solver lays out") {
  for (const Material material : {Material{0, 3}, Material{1, 0}, Material{3, 2}, Material{1, 1, 0},
                                  Material{2, 1, 3}, Material{5, 0, 1}, Material{4, 1, 6}}) {
    CHECK(StageLayout::slots_of(material) == StageLayout(material).slots());
  }
}

TEST_CASE("a build is refused without its memory or disk, and uses the threads that fit") {
  const test::TemporaryFolder folder;
  const Plan plan(BuildFolder(folder.path()), slices_up_to(6));
  constexpr std::uint64_t kGigabyte = 1'000'000'000;
  const auto refusal = [&](Resources resources) {
    return test::error_from([&] { resources.require(plan.memory(2), plan.disk()); });
  };
  CHECK(refusal({2, 4 * kGigabyte, 3 * kGigabyte}) == "no error");
  CHECK_CONTAINS(refusal({2, kGigabyte / 10, 2 * kGigabyte}),
                 "not enough memory: 100.0 MB is free");
  CHECK_CONTAINS(refusal({2, 4 * kGigabyte, kGigabyte / 10}), "not enough disk: 100.0 MB is free");
  CHECK(Resources{8, 64 * kGigabyte, 0}.threads_for(plan) == 8);
  CHECK(Resources{8, kGigabyte, 0}.threads_for(plan) == 1);
}

}  // namespace kelso::endgame

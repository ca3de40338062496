#include <map>

#include "engine/platform/files.hpp"
#include "engine/support/text.hpp"
#include "tests/support/run_program.hpp"
#include "tests/support/testing.hpp"

namespace kelso::test {
namespace {

std::vector<std::string> db_arguments(const TemporaryFolder& folder, std::string_view words) {
  std::vector<std::string> arguments{"db"};
  for (const std::string_view word : split_words(words)) arguments.emplace_back(word);
  arguments.insert(arguments.end(), {"--dir", to_text(folder.path())});
  return arguments;
}

ProgramRun run_db(const TemporaryFolder& folder, std::string_view words,
                  std::string_view input = "") {
  ProgramRun run = run_kelso(db_arguments(folder, words), input);
  std::erase(run.out, '\r');
  return run;
}

std::map<std::string, std::string> files_in(const TemporaryFolder& folder) {
  std::map<std::string, std::string> files;
  for (const auto& entry : std::filesystem::directory_iterator(folder.path())) {
    files[to_text(entry.path().filename())] = entry.is_directory() ? "" : read_file(entry.path());
  }
  return files;
}

}  // namespace

TEST_CASE("db build says what it needs, and repairs the file that db verify names") {
  const TemporaryFolder folder;
  CHECK(run_db(folder, "verify").status == 1);
  const ProgramRun build = run_db(folder, "build --pieces 3");
  REQUIRE(build.status == 0);
  CHECK_CONTAINS(build.err, "of memory");
  CHECK_CONTAINS(build.err, "of disk");
  CHECK_CONTAINS(run_db(folder, "verify --successors").out, "ok: 199520 positions");
  const auto sound = files_in(folder);

  std::filesystem::resize_file(folder / "2k0m-1k0m.wdl", 100);
  const ProgramRun verify = run_db(folder, "verify");
  CHECK(verify.status == 1);
  CHECK_CONTAINS(verify.err, "2k0m-1k0m.wdl' is left unused: it is cut short");
  CHECK(run_db(folder, "build --pieces 3").status == 0);
  CHECK((files_in(folder) == sound));
}

TEST_CASE("db verify and db stats name any slice or half of one that is missing") {
  const TemporaryFolder folder;
  REQUIRE(run_db(folder, "build --pieces 3").status == 0);
  CHECK_CONTAINS(run_db(folder, "verify").out, "none is missing for up to 3 pieces");
  CHECK(run_db(folder, "stats").err.empty());
  CHECK(run_db(folder, "verify --pieces 4").status == 1);
  for (const std::string_view lost :
       {"1k0m-1k0m.dtz", "1k1m-0k1m.wdl", "0k2m-0k1m.wdl, 0k2m-0k1m.dtz"}) {
    for (const std::string_view name : split(lost, ',')) REQUIRE(remove(folder / trim(name)));
    for (const std::string words : {"verify", "verify --successors", "stats"}) {
      const ProgramRun run = run_db(folder, words);
      CHECK_CONTAINS(run.err, "missing or unusable: " + std::string(lost));
      if (words == "stats") continue;
      CHECK(run.status == 1);
      CHECK(run.out.empty());
    }
    REQUIRE(run_db(folder, "build --pieces 3").status == 0);
  }
}

TEST_CASE("db stats counts only whole slices, and has a row for a split with none") {
  const TemporaryFolder folder;
  copy(data_file("endgame_v1"), folder.path());
  const std::string stats = run_db(folder, "stats").out;
  CHECK_CONTAINS(stats, "\t1/12\t");
  CHECK_CONTAINS(stats, "\n4v1\t0\t0\t0\t0\t0\t0\t0/10\t-\n");
  remove(folder / "3k0m-0k2m.dtz");
  CHECK_CONTAINS(run_db(folder, "stats").out, "\n3v2\t0\t0\t0\t0\t0\t0\t0/12\t-\n");
}

TEST_CASE("one slice is built and verified with all that it needs, and its work files stay") {
  const TemporaryFolder folder;
  REQUIRE(run_db(folder, "build --slice 1k1m-1k0m").status == 0);
  CHECK(run_db(folder, "verify").status == 1);
  CHECK(run_db(folder, "verify --slice 1k1m-1k0m").status == 0);
  CHECK(exists(folder / "work/1k1m-1k0m.raw"));

  remove(folder / "1k0m-1k0m.wdl");
  CHECK_CONTAINS(run_db(folder, "verify --slice 1k1m-1k0m").err,
                 "1k0m-1k0m.wdl; 'kelso db build --slice 1k1m-1k0m' completes");
  CHECK_CONTAINS(run_db(folder, "build --slice 1k1m-1k0m").err, "Slices to solve: 1.");
  CHECK(run_db(folder, "verify --slice 1k1m-1k0m").status == 0);
}

TEST_CASE("after a killed db build, two builds at once leave the files of a clean one") {
  const TemporaryFolder clean;
  REQUIRE(run_db(clean, "build --pieces 4").status == 0);

  const TemporaryFolder folder;
  const Launch build{KELSO_PROGRAM, db_arguments(folder, "build --pieces 4 --threads 1")};
  const std::filesystem::path finished = folder / "2k0m-1k0m.wdl";
  {
    ChildProcess killed(build);
    while (!exists(finished) && !killed.wait(std::chrono::milliseconds(2))) {
    }
    killed.kill();
    finish(killed);
  }
  const auto written = last_write_time(finished);
  ChildProcess first(build);
  ChildProcess second(build);
  CHECK(finish(first).status == 0);
  CHECK(finish(second).status == 0);
  CHECK((last_write_time(finished) == written));
  // If they ended together, each may have left the work files to the other.
  CHECK(run_db(folder, "build --pieces 4").err.empty());
  CHECK((files_in(folder) == files_in(clean)));
}

TEST_CASE("db build takes the slices one at a time, in the order that db slices gives") {
  const TemporaryFolder folder;
  const std::string list = run_kelso({"db", "slices", "--pieces", "3"}).out;
  for (const std::string_view line : split(trim(list), '\n')) {
    if (line.starts_with('#')) continue;
    const ProgramRun build = run_db(folder, "build --slice " + std::string(split(line, '\t')[0]));
    CHECK_CONTAINS(build.err, "Slices to solve: 1.");
  }
  CHECK_CONTAINS(run_db(folder, "verify --successors").out, "ok: 199520 positions");
  CHECK_CONTAINS(run_kelso({"db", "slices", "--pieces", "3", "--makefile"}).out,
                 "2k0m-1k0m.wdl: | 1k0m-1k0m.wdl");
}

TEST_CASE("db build adds the longest lines, and db verify samples the tables") {
  const TemporaryFolder folder;
  REQUIRE(run_db(folder, "build --slice 4k0m-1k0m --longest-lines").status == 0);
  // The king in the corner is taken wherever it goes.
  CHECK_CONTAINS(run_db(folder, "probe W:WK4:BK1,K2,K11,K12").out, "\nloses in 1\n");
  CHECK_CONTAINS(run_db(folder, "verify --slice 4k0m-1k0m --sample 50").out, "agree with their");
}

TEST_CASE("db stats gives the known counts with no files") {
  const std::string stats = run_db(TemporaryFolder(), "stats").out;
  for (const auto& row : read_table("endgame_counts.tsv")) {
    CHECK_CONTAINS(stats, row[0] + "\t" + row[1] + "\t" + row[2] + "\t" + row[3] + "\t" + row[4]);
  }
}

TEST_CASE("db probe gives a position's value, each move's, and the best line") {
  // The jump takes White's last piece.
  CHECK(run_db(TemporaryFolder(), "probe B:W14:B10").out ==
        "win 1\nmove 10x17 win 1\nwins in 1\nline 10x17\n");
  CHECK(run_db(TemporaryFolder(), "probe B:W21-32:B1-12").out == "unknown\n");
}

TEST_CASE("db probe answers line for line, and names a bad one") {
  const ProgramRun run = run_db(TemporaryFolder(), "probe",
                                "\xEF\xBB\xBF"
                                "B:W12:BK19\r\n\r\nB:W33:B1\n# a note\nW:W:B1");
  CHECK(run.out == "draw\nunknown\nloss 0\n");
  CHECK(run.status == 1);
  CHECK_CONTAINS(run.err, "stdin:3:");
}

TEST_CASE("db probe takes a position in each form that the reader knows") {
  const TemporaryFolder folder;
  const std::string expected = "win 1\nmove 10x17 win 1\nwins in 1\nline 10x17\n";
  CHECK(run_db(folder, "probe [FEN \"B:W14:B10\"]").out == expected);
  CHECK(run_db(folder, "probe W:W18:B10 18-14").out == expected);
  CHECK(run_db(folder, "probe W:W18:B10 moves 18-14").out == expected);
  CHECK(run_db(folder, "probe 11-15 23-19").out == "unknown\n");
  CHECK_CONTAINS(run_db(folder, "probe lost.pdn").err, "'lost.pdn' is neither a file nor");

  const std::string records =
      "[FEN \"B:W12:BK19\"]\n[FEN \"B:W14:B10\"]\n\n"
      "[Event \"One\"]\n[FEN \"W:W18:B10\"]\n1... 18-14\n2. 10x17 *\n";
  CHECK(run_db(folder, "probe", records).out == "draw\nwin 1\nloss 0\n");
  write_file(folder / "endings.pdn", records);
  const ProgramRun from_file =
      run_kelso({"db", "probe", to_text(folder / "endings.pdn"), "--dir", to_text(folder.path())});
  CHECK(split_words(from_file.out) == split_words("draw win 1 loss 0"));
}

TEST_CASE("db playout plays a win to its end, and refuses a draw") {
  const TemporaryFolder folder;
  CHECK(run_db(folder, "playout B:WK32:BK1,K2").out.starts_with("won 1 of 1"));
  const ProgramRun drawn = run_db(folder, "playout B:W12:BK19");
  CHECK(drawn.status == 1);
  CHECK_CONTAINS(drawn.err, "B:W12:BK19 is not a win");
}

TEST_CASE("bad usage of db is refused before any work") {
  const TemporaryFolder folder;
  for (const std::string words :
       {"build", "build --pieces 9", "build --pieces 3 --threads 0", "build --slice 9k",
        "build --pieces 3 --slice 1k0m-1k0m", "make"}) {
    CHECK_MESSAGE(run_db(folder, words).status == 2, words);
  }
  CHECK(files_in(folder).empty());
}

}  // namespace kelso::test

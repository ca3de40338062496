#include "protocol/checkerboard/gui_engine.hpp"

#include <atomic>
#include <thread>

#include "engine/book/book_file.hpp"
#include "engine/platform/files.hpp"
#include "protocol/checkerboard/settings_file.hpp"
#include "protocol/checkerboard/status_line.hpp"
#include "tests/support/testing.hpp"

namespace kelso::checkerboard {
namespace {

// The GUI's side of one search.
struct GuiSearch {
  explicit GuiSearch(std::string_view fen) : start(parse_fen(fen)), board(board_of(start)) {}

  Claim run(GuiEngine& engine, const Timing& timing = {.seconds = 0.005}) {
    return engine.get_move(board, colour_of(start.side_to_move()), timing, status.data(), play_now,
                           move);
  }

  bool played(std::string_view text) const {
    return board == board_of(start.after(parse_move(start, text)));
  }

  std::string status_text() { return read_status(status.data()); }

  Position start;
  Board board;
  std::array<char, kTextBytes> status{};
  int play_now = 0;
  MoveRecord move{};
};

constexpr std::string_view kOpeningFen = "B:W21-32:B1-12";

TEST_CASE("CheckerBoard's questions get the answers that it expects") {
  GuiEngine engine({});
  const auto answer = [&](std::string_view command) {
    const GuiEngine::Reply reply = engine.command(command);
    return (reply.handled ? "1 " : "0 ") + reply.text;
  };
  CHECK(answer("name").starts_with("1 Kelso "));
  CHECK(answer("about").starts_with("1 Kelso "));
  CHECK(answer("help") == "1 kelso.txt");
  CHECK(answer("get protocolversion") == "1 2");
  CHECK(answer("get gametype") == "1 21");
  CHECK(answer("get hashsize") == "1 64");
  CHECK(answer("get dbmbytes") == "1 256");
  CHECK(answer("get searchthreads") == "1 1");
  CHECK(answer("get dbpath") == "1 ");
  for (const char* greyed :
       {"get movelist B:W1:B", "get enable_mtc", "get mtcpath", "get", "resign", ""}) {
    CHECK(answer(greyed) == "0 ?");
  }
  CHECK(answer("staticevaluation B:W21:B1-12").starts_with("1 value="));
  CHECK(answer("staticevaluation B:W33:B1").starts_with("0 error: "));
  CHECK(answer("set gametype 22").starts_with("0 error: "));
  CHECK(answer("set hashsize -1").starts_with("0 error: Hash must be"));
  CHECK(answer("set dbpath no such folder").ends_with("is not a folder"));
  CHECK(answer("set check_wld_dir no such folder").ends_with("'no such folder' is not a folder"));
  CHECK_CONTAINS(answer("set check_wld_dir " + to_text(test::data_file("endgame_v1"))),
                 "some tables of up to 5 pieces, and all of up to 4");
  CHECK(answer("get dbpath") == "1 ");
}

TEST_CASE("CheckerBoard's option to solve proves the move") {
  GuiEngine engine({});
  CHECK(engine.command("get solve").text == "0");
  CHECK(engine.command("set solve 1").handled);
  GuiSearch search("W:W27,30,32:B2,6,15,22");
  CHECK(search.run(engine, {.seconds = 60, .info = 3}) == Claim::Win);
  CHECK(search.played("30-26"));
  CHECK(search.status_text().starts_with("(solved) value="));
}

TEST_CASE("CheckerBoard's time modes become limits") {
  const SearchLimits exact = limits_for({.seconds = 2, .info = 3}, {});
  CHECK((exact.move_time == Milliseconds(2000) && !exact.clock));
  const SearchLimits average = limits_for({.seconds = 2}, {});
  CHECK(average.clock->remaining / *average.clock->moves_to_go == Milliseconds(2020));
  const SearchLimits clock = limits_for({.seconds = 50, .info = 9, .more_info = 0x7b0c05dc}, {});
  CHECK((clock.clock->remaining == Milliseconds(315'000) && !clock.move_time));
  const SearchLimits infinite = limits_for({.seconds = 8'600'000, .info = 2}, {});
  CHECK((infinite.is_unlimited() && infinite.analysis));
  CHECK(limits_for({.seconds = -1, .info = 2}, {}).move_time == Milliseconds(0));
}

TEST_CASE("Only a certain result is claimed") {
  GuiEngine engine({});
  CHECK(GuiSearch(kOpeningFen).run(engine) == Claim::Unknown);
  CHECK(GuiSearch("B:W21-32:B1-6").run(engine) == Claim::Unknown);
  GuiSearch round_trip("B:W14,15,22,23:BK10");
  CHECK(round_trip.run(engine) == Claim::Win);
  CHECK((round_trip.played("10x17x26x19x10") && round_trip.move.jumps == 4));
  CHECK_CONTAINS(round_trip.status_text(), "(win in 1)");
  CHECK(GuiSearch("W:WK29:BK1,K2,K3").run(engine) == Claim::Loss);
  CHECK(GuiSearch("B:WK32:BK1").run(engine) == Claim::Draw);
  GuiSearch blocked("B:W32:B28");
  CHECK(blocked.run(engine) == Claim::Loss);
  CHECK(blocked.board == board_of(blocked.start));
}

TEST_CASE("The losing side finds the repetition in the game's history") {
  GuiEngine engine({});
  CHECK(engine.command("set gamehist B:WK32:BK2,K3,K4 4-8 32-28 8-4 28-32 4-8 32-28 8-4").handled);
  GuiSearch search("W:WK28:BK2,K3,K4");
  CHECK(search.run(engine) != Claim::Loss);
  CHECK(search.played("28-32"));
  CHECK(!engine.command("set gamehist W:WK28 junk").handled);
  CHECK(GuiSearch("W:WK28:BK2,K3,K4").run(engine) == Claim::Loss);
}

TEST_CASE("In CheckerBoard the book is on until it is turned off") {
  GuiEngine engine({});
  const auto plays_from_book = [&] {
    GuiSearch search(kOpeningFen);
    search.run(engine);
    return search.status_text().find("(book move)") != std::string::npos;
  };
  CHECK(engine.command("get book").text == "2");
  CHECK(plays_from_book());
  CHECK(engine.command("set book 0").handled);
  CHECK(!plays_from_book());
}

TEST_CASE("A weak level is named wherever it has weakened the search") {
  GuiEngine engine({});
  CHECK(engine.command("name").text.find("level") == std::string::npos);
  CHECK(engine.command("set skill_level 3").handled);
  CHECK(engine.command("name").text.ends_with(" level 3"));
  GuiSearch weak(kOpeningFen);
  weak.run(engine);
  CHECK_CONTAINS(weak.status_text(), " (level 3 of 10)  pv ");

  GuiSearch infinite(kOpeningFen);
  infinite.play_now = 1;
  infinite.run(engine, {.seconds = kInfiniteSeconds});
  CHECK(infinite.status_text().find("level") == std::string::npos);
}

TEST_CASE("A forced move is searched for its score") {
  // The search goes on for as long as it is let, so its depth does not hang on the machine's speed.
  GuiEngine engine({});
  CHECK(engine.command("set book 0").handled);
  GuiSearch search("B:W18,21,23-32:B1-10,12,15");
  std::atomic<bool> done = false;
  std::jthread gui_thread([&] {
    search.run(engine, {.seconds = 600});
    done = true;
  });
  while (effort_in(search.status_text()).depth < 8_ply && !done) {
    std::this_thread::sleep_for(Milliseconds(5));
  }
  std::atomic_ref(search.play_now).store(1);
  gui_thread.join();
  CHECK(search.played("15x22"));
  CHECK(effort_in(search.status_text()).depth >= 8_ply);
}

TEST_CASE("A book with a bare name is found beside the library, and its values are shown") {
  const test::TemporaryFolder folder;
  const Position start = Position::start();
  book::Entries two_moves;
  two_moves[start] = {.moves = {{parse_move(start, "9-13"), -20_cp, -20_cp},
                                {parse_move(start, "12-16"), 7_cp, 7_cp}},
                      .others = -30_cp};
  write_file(folder / "mine.book", book::encode({two_moves}));
  GuiEngine engine({}, folder.path());
  CHECK(engine.command("set bookfile mine.book").handled);
  CHECK(engine.command("get bookfile").text == "mine.book");
  GuiSearch search(kOpeningFen);
  search.run(engine);
  CHECK(search.status_text() == "value=7 (book move)  pv 12-16  values  12-16: 7  9-13: -20");
}

TEST_CASE("A refused setting is named in the next status line, and the old one stays") {
  GuiEngine engine({});
  CHECK(!engine.command("set bookfile no such.book").handled);
  GuiSearch search(kOpeningFen);
  search.run(engine);
  CHECK_CONTAINS(search.status_text(), "no such.book");
  CHECK_CONTAINS(search.status_text(), "(book move)");
}

TEST_CASE("All-scores mode shows every move") {
  GuiEngine engine({});
  CHECK(engine.command("set allscores 1").handled);
  GuiSearch search(kOpeningFen);
  search.run(engine);
  for (const Move move : legal_moves(search.start)) {
    CHECK_CONTAINS(search.status_text(), to_text(move) + ": ");
  }
}

TEST_CASE("Commands are answered during analysis, which play-now ends") {
  const test::TemporaryFolder folder;
  GuiEngine engine(folder / "kelso.settings");
  GuiSearch search(kOpeningFen);
  std::jthread gui_thread([&] { search.run(engine, {.seconds = kInfiniteSeconds}); });
  while (!search.status_text().starts_with("value=")) std::this_thread::sleep_for(Milliseconds(5));
  CHECK(engine.command("set hashsize 8").text == "hashsize is 8 from the next move");
  CHECK(engine.command("get hashsize").text == "8");
  CHECK(engine.command("staticevaluation B:W21:B1").handled);
  CHECK(engine.command("set dbpath no such folder").handled);
  std::atomic_ref(search.play_now).store(1);
  gui_thread.join();
  CHECK(search.board != board_of(search.start));

  // What could not be checked during the search is reported after the next one, and undone.
  GuiSearch next(kOpeningFen);
  next.run(engine);
  CHECK_CONTAINS(next.status_text(), "is not a folder");
  CHECK(engine.command("get dbpath").text.empty());
  CHECK(engine.command("get hashsize").text == "8");
  CHECK(read_settings(folder / "kelso.settings") == std::vector<Preferences::Entry>{{"Hash", "8"}});
}

TEST_CASE("CheckerBoard settings last between runs") {
  const test::TemporaryFolder folder;
  const auto file = folder / "new folder" / "kelso.settings";
  const std::string tables = to_text(folder / "tables é = ж");
  create_directory(path_from_text(tables));
  const std::vector<Preferences::Entry> changes = {
      {"hashsize", "8"},     {"searchthreads", "2"}, {"allscores", "1"},  {"dbpath", tables},
      {"max_dbpieces", "5"}, {"enable_wld", "0"},    {"skill_level", "3"}};
  {
    GuiEngine engine(file);
    for (const auto& [name, value] : changes) {
      CHECK(engine.command(std::string("set ").append(name).append(" ").append(value)).handled);
    }
  }
  GuiEngine restarted(file);
  for (const auto& [name, value] : changes) CHECK(restarted.command("get " + name).text == value);

  std::filesystem::remove(path_from_text(tables));
  GuiEngine without_tables(file);
  CHECK(without_tables.command("get dbpath").text.empty());
  CHECK(without_tables.command("get skill_level").text == "3");

  // Saving keeps a folder that is away for now, and what another window has saved.
  CHECK(without_tables.command("set seed 5").handled);
  CHECK(restarted.command("set move_overhead 6").handled);
  create_directory(path_from_text(tables));
  GuiEngine later(file);
  CHECK(later.command("get dbpath").text == tables);
  CHECK(later.command("get seed").text == "5");
  CHECK(later.command("get move_overhead").text == "6");

  const std::string damaged_bytes = read_file(file) + "x";
  write_file(file, damaged_bytes);
  GuiEngine damaged(file);
  CHECK(damaged.command("get hashsize").text == "64");
  GuiSearch search(kOpeningFen);
  search.run(damaged);
  CHECK_CONTAINS(search.status_text(), "damaged");
  CHECK(damaged.command("set hashsize 2").handled);
  CHECK(read_file(file) == damaged_bytes);
}

TEST_CASE("The first release's CheckerBoard settings are still read") {
  GuiEngine engine(test::data_file("checkerboard_v1.settings"));
  CHECK(engine.command("get hashsize").text == "8");
  CHECK(engine.command("get max_dbpieces").text == "4");
}

TEST_CASE("The dialog's table controls set EndgamePieces together") {
  Preferences preferences;
  preferences.set("max_dbpieces", "5");
  CHECK(preferences.engine_settings().endgame_pieces == 5);
  preferences.set("enable_wld", "0");
  CHECK(preferences.engine_settings().endgame_pieces == 0);
  preferences.set("enable_wld", "1");
  preferences.set("max_dbpieces", "24");
  CHECK(preferences.engine_settings().endgame_pieces == Settings().endgame_pieces);
}

}  // namespace
}  // namespace kelso::checkerboard

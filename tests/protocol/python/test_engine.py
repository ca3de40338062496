import signal
import subprocess
import sys
import threading

import pytest

import kelso

# 28-24 gives one man and takes two.
SHOT = "W:W25,28,30,32:B1,2,18,20"
FIRST_POSITION = "W:WK23,K27:B12,K28"


def test_a_search_is_that_of_the_command(engine):
    found = engine.search(kelso.Board(), depth=10)
    script = "setoption name Hash value 1\ngo depth 10\n"
    lines = subprocess.run(["kelso"], input=script, capture_output=True, text=True).stdout
    assert f" nodes {found.nodes} " in lines.splitlines()[-2]
    assert lines.splitlines()[-1].startswith(f"bestmove {found.move}")


def test_it_finds_a_shot(engine):
    engine.set_option("MultiPV", 2)
    found = engine.search(kelso.Board(SHOT), depth=8)
    assert [str(move) for move in found.pv[:3]] == ["28-24", "20x27", "32x23x14"]
    assert found.score > found.lines[1].score


def test_a_finished_game_has_no_move(engine):
    found = engine.search(kelso.Board("B:W5,6,10:B1"), depth=3)
    assert (found.move, found.pv, found.mate, found.certain) == (None, [], 0, True)


def test_progress_can_stop_the_search(engine):
    depths = []

    def watch(so_far):
        depths.append(so_far.depth)
        if so_far.depth == 5:
            engine.stop()

    assert engine.search(kelso.Board(), on_progress=watch).move is not None
    assert depths[:5] == [1, 2, 3, 4, 5]


def test_an_exception_in_progress_ends_the_search(engine):
    with pytest.raises(RuntimeError, match="busy"):
        engine.search(kelso.Board(), on_progress=lambda _: engine.new_game())
    assert engine.search(kelso.Board(), depth=2).depth == 2


def test_another_thread_runs_during_a_search_and_stops_it(engine):
    begun = threading.Event()
    search = threading.Thread(
        target=lambda: engine.search(kelso.Board(), on_progress=lambda _: begun.set())
    )
    search.start()
    assert begun.wait(60)
    engine.stop()
    search.join(60)
    assert not search.is_alive()


@pytest.mark.parametrize(
    "job",
    [
        "kelso.Engine().search(kelso.Board())",
        "kelso.perft(kelso.Board(), 22)",
        "kelso.label([kelso.Board()] * 4, movetime=10**6)",
        "kelso.match(kelso.Engine(), kelso.Engine(), games=10**6, nodes=1000)",
    ],
)
def test_ctrl_c_ends_a_long_job(job):
    script = f"""
import kelso, os, signal, threading
signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
{job}"""
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=60)
    assert run.returncode == -signal.SIGINT
    assert "KeyboardInterrupt" in run.stderr


def test_python_exits_cleanly_while_a_daemon_thread_searches():
    script = """
import kelso, threading, time
def search():
    engine = kelso.Engine({"Hash": 1})
    while True:
        engine.search(kelso.Board(), depth=6, on_progress=lambda _: time.sleep(0))
threading.Thread(target=search, daemon=True).start()
time.sleep(0.2)"""
    assert subprocess.run([sys.executable, "-c", script], timeout=60).returncode == 0


def test_options_and_levels(tmp_path):
    engine = kelso.Engine({"own_book": True}, level=3)
    assert (engine.options["OwnBook"], engine.options["Skill Level"]) == (True, 3)
    with pytest.raises(ValueError, match="Hash"):
        engine.set_option("Hash", -1)
    with pytest.raises(ValueError, match="unknown option"):
        kelso.Engine({"Nonsense": 1})
    with pytest.raises(FileNotFoundError, match="absent"):
        engine.set_option("EvalFile", tmp_path / "absent")
    with pytest.raises(ValueError, match="depth"):
        engine.search(kelso.Board(), depth=0)


def test_first_position_is_won_by_the_tablebase(engine):
    board = kelso.Board(FIRST_POSITION)
    tablebase = kelso.Tablebase()
    assert tablebase.probe(board) == tablebase.moves(board)[0].value == "win"
    assert engine.search(board, depth=4).certain
    for move in tablebase.best_line(board):
        board.push(move)
    assert board.result() == "0-1"
    assert tablebase.probe(kelso.Board()) is None
    assert tablebase.distance_to_end(kelso.Board("B:W10,30:BK19,28")) == 83
    assert tablebase.spoiled(kelso.Board("B:WK32:BK1")) is None


def test_the_book_is_played_when_it_is_on(tmp_path):
    good = [listed.move for listed in kelso.Book().moves(kelso.Board()) if listed.is_good]
    found = kelso.Engine({"OwnBook": True}).search(kelso.Board(), movetime=1000)
    assert found.from_book
    assert found.move in good
    (tmp_path / "junk").write_text("no book")
    with pytest.raises(ValueError, match="junk"):
        kelso.Book(tmp_path / "junk")


def test_a_review_finds_the_blunder(engine):
    (game,) = kelso.parse_pdn(
        '[FEN "B:W28,29,30,32:B1,2,9,20"] 1. 9-14 {mine} 29-25 2. 14-18 28-24 3. 20x27 32x14 0-1'
    )
    review = engine.review(game, depth=8)
    assert (review.moves[2].verdict, review.losing_ply) == ("blunder", 2)
    assert review.annotated().main.plies[2].marks == "??"
    assert "mine" in str(review.annotated())


def test_an_unsolved_position_keeps_its_bounds(engine):
    solution = engine.solve(kelso.Board(), nodes=5000, proof=True)
    assert (solution.value, solution.halt, solution.proof) == (None, "nodes", None)
    assert (solution.at_least, solution.at_most) == ("loss", "win")


def test_a_solution_is_a_game_that_ends_in_the_win(engine):
    solution = engine.solve(kelso.Board("W:WK23,K27:B12,K28"), nodes=50_000)
    assert solution.game().board().result() == "0-1"
    assert "White wins" in str(solution)

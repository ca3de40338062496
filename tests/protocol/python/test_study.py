import pytest

import kelso

GAMES = """[Black "Ann"] [White "Bob"] 1. 11-15 23-19 2. 8-11 22-17 1-0

[Black "BOB"] [White "Cy"] 1. 11-15 22-17 2. 8-11 23-19 3. 4-8 1/2-1/2

[Black "Cy"] [White "Ann"] 1. 11-18 0-1
"""


def test_games_are_found_through_transpositions(tmp_path):
    (tmp_path / "games.pdn").write_text(GAMES)
    found = kelso.search_games(tmp_path / "games.pdn", kelso.opening("11-15 23-19 8-11 22-17"))
    assert (found.total.games, found.total.black_wins, found.total.draws) == (2, 1, 1)
    assert [(str(it.move), it.games) for it in found.moves] == [("4-8", 1)]
    assert "11-18" in found.errors[0]
    (game,) = kelso.search_games([tmp_path / "games.pdn"], black="bob").games()
    assert game.tags["White"] == "Cy"
    with pytest.raises(OSError, match="lost"):
        kelso.search_games(tmp_path / "lost.pdn")


def test_the_decks_leave_out_the_lost_openings():
    assert [len(kelso.ballots(deck)) for deck in ("3move", "2move", "11man")] == [156, 43, 2253]


def test_a_game_gives_a_puzzle_and_a_mistake(engine):
    (game,) = kelso.parse_pdn('[FEN "B:W28,32:B14,20"] 14-18 28-24 20x27 32x14 0-1')
    assert "28-24" in [str(it.solution[0]) for it in kelso.find_puzzles(engine, [game])]
    (mistake,) = kelso.find_mistakes(engine, game, nodes=2000)
    attempt = kelso.Attempt(mistake)
    assert attempt.play(engine, "14-18").mark == "wrong"
    assert attempt.play(engine, attempt.hint(engine).move).mark == "solved"
    assert not attempt.is_clean
